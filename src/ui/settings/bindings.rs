//! The list of controls, each with its keys and buttons.

use tetris_app::input::{Control, is_pad};
use tetris_app::screens::settings::conflict;
use tetris_app::words::text;

use crate::platform::dom::{self, El, el};
use crate::ui::view::Ui;

pub fn control_of(element: &El) -> Option<Control> {
    Control::parse(&element.inherited("data-control")?)
}

/// Redrawing the list loses the focus, so that is put back on the row that had it.
pub fn show(ui: &Ui, listening: Option<Control>) {
    let (bindings, list, focused) = (&ui.cx.settings.bindings, el("#bindings"), control_of(&dom::focused()));
    list.clear();
    for control in Control::all() {
        let row = list.add("div");
        row.set("data-control", control.name()).add("span").text(&ui.say(control.title()));
        let keys = row.add("div");
        keys.set("class", "row");
        for code in bindings.codes(control) {
            let label = ui.cx.key_names.label(code);
            keys.add("button")
                .set("data-do", "unbind")
                .set("value", code)
                .text(&label.say(ui.language))
                .set("aria-label", &ui.say(text::BIND_REMOVE.with(&[label, control.title()])))
                .toggle("data-pad", is_pad(code))
                .toggle("data-conflict", conflict(bindings, code).is_some());
        }
        let add = keys.add("button");
        add.set("data-do", "bind")
            .set("aria-label", &ui.say(text::BIND_ADD.with(&[control.title()])))
            .set_flag("aria-pressed", listening == Some(control))
            .text("+");
        if listening.or(focused) == Some(control) {
            add.focus();
        }
    }
}
