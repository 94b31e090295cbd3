//! A mode's controls: its keys, in the player's own bindings and layout, and its gestures.

use tetris_core::Mode;
use tetris_play::input::{Control, Prompt};
use tetris_play::model::Model;
use tetris_play::words::Message;

use crate::platform::dom::El;
use crate::ui::output::Ui;

/// A control's other keys would make its row too long.
const KEYS_SHOWN: usize = 2;

/// Returns the cell beside the title.
fn add_row(ui: &Ui<impl Model>, list: &El, title: Message) -> El {
    let row = list.add("div");
    row.add("dt").text(&ui.say(title));
    row.add("dd")
}

/// Lists the keys of those controls of the mode that `is_listed` picks.
pub fn show_keys(ui: &Ui<impl Model>, list: &El, mode: Mode, is_listed: &dyn Fn(Control) -> bool) {
    list.clear();
    for control in Control::all().filter(|&control| control.applies_to(mode) && is_listed(control)) {
        let keys = add_row(ui, list, control.title());
        for code in ui.model.settings().bindings.keys(control, mode).take(KEYS_SHOWN) {
            keys.add("kbd").text(&ui.say(ui.model.input().key_names.label(code)));
        }
    }
}

pub fn show_gestures(ui: &Ui<impl Model>, list: &El, mode: Mode) {
    list.clear();
    for prompt in Prompt::ALL.into_iter().filter(|prompt| prompt.applies_to(mode)) {
        if let Some(gesture) = prompt.gesture() {
            add_row(ui, list, prompt.words()).text(&ui.say(gesture));
        }
    }
}
