//! A mode's controls: its keys, in the player's own bindings and layout, its buttons and its gestures.

use tetris_app::input::Control;
use tetris_core::{Action, Mode};

use crate::platform::dom::El;
use crate::ui::view::Ui;

/// A control's other keys would make its row too long.
const KEYS_SHOWN: usize = 2;

pub fn show(ui: &Ui, section: &El, mode: Mode) {
    let is_in_mode = |element: &El, attribute| {
        Action::parse(&element.attr(attribute)).is_ok_and(|action| mode.has(action))
    };
    for button in section.all("[data-action]") {
        button.toggle("disabled", !is_in_mode(&button, "data-action"));
    }
    for gesture in section.all("[data-needs]") {
        gesture.show(is_in_mode(&gesture, "data-needs"));
    }
    for list in section.all(".legend") {
        list.clear();
        for control in Control::all().filter(|control| control.applies_to(mode)) {
            let row = list.add("div");
            row.add("dt").text(&ui.say(control.title()));
            let keys = row.add("dd");
            for code in ui.cx.settings.bindings.keys(control, mode).take(KEYS_SHOWN) {
                keys.add("kbd").text(&ui.say(ui.cx.key_names.label(code)));
            }
        }
    }
}
