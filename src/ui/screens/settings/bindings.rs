//! The list of controls, each with its keys and buttons.

use tetris_app::screens::settings::conflict;
use tetris_play::input::{Control, is_pad};
use tetris_play::words::text;

use crate::platform::dom::{self, El};
use crate::ui::output::Ui;
use crate::ui::screens::markup::settings::{BindButton, BindingRow, UnbindButton};

pub fn control_of(element: &El) -> Option<Control> {
    Control::parse(&element.inherited("data-control")?)
}

/// Redrawing the list loses the focus, so that is put back on the row that had it.
pub fn show(ui: &Ui, list: &El, listening: Option<Control>) {
    let (bindings, focused) = (&ui.cx().settings.bindings, control_of(&dom::focused()));
    list.clear();
    for control in Control::all() {
        let row = BindingRow::add_to(ui, list);
        row.root.set("data-control", control.name());
        row.title().text(&ui.say(control.title()));
        let keys = row.keys();
        for code in bindings.codes(control) {
            let label = ui.cx().input.key_names.label(code);
            UnbindButton::add_to(ui, &keys)
                .root
                .set("value", code)
                .text(&ui.say(label.clone()))
                .set("aria-label", &ui.say(text::BIND_REMOVE.with([label, control.title()])))
                .toggle("data-pad", is_pad(code))
                .toggle("data-conflict", conflict(bindings, code).is_some());
        }
        let add = BindButton::add_to(ui, &keys).root;
        add.set("aria-label", &ui.say(text::BIND_ADD.with([control.title()])))
            .set_flag("aria-pressed", listening == Some(control));
        if listening.or(focused) == Some(control) {
            add.focus();
        }
    }
}
