//! A mode's controls: its keys, in the player's own bindings and layout, and its gestures.

use tetris_core::{Action, Mode, State};

use crate::app::context::Cx;
use crate::app::dom;
use crate::app::input::{Control, bindings};
use crate::app::text;

fn applies(control: Control, mode: Mode) -> bool {
    match control {
        Control::Action(action) => mode.has(action),
        Control::Pause | Control::Restart => true,
        Control::Hint => matches!(mode, Mode::Zen | Mode::Practice),
        Control::Undo | Control::Redo => mode == Mode::Practice,
    }
}

pub fn show(cx: &Cx, mode: Mode) {
    for gesture in dom::root().all("[data-needs]") {
        gesture.show(Action::parse(&gesture.attr("data-needs")).is_ok_and(|action| mode.has(action)));
    }
    for list in dom::root().all(".legend") {
        list.text("");
        for control in Control::all().filter(|&control| applies(control, mode)) {
            let row = list.add("div");
            row.add("dt").text(text::named("control", control.name()));
            let keys = row.add("dd");
            for code in cx.settings.bindings.keys(control, mode).take(2) {
                keys.add("kbd").text(&bindings::label(code, &cx.key_names));
            }
        }
    }
}

pub fn refresh(cx: &Cx, state: Option<&State>) {
    if let Some(state) = state {
        show(cx, state.config().mode());
    }
}
