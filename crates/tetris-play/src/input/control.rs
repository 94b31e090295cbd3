//! What a key can be bound to.

use tetris_core::{Action, Mode};

use crate::words::{Message, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Action(Action),
    Pause,
    Restart,
    Hint,
    Undo,
    Redo,
    Shuffle,
}

impl Control {
    pub fn all() -> impl Iterator<Item = Control> {
        use Control::{Hint, Pause, Redo, Restart, Shuffle, Undo};
        Action::ALL.into_iter().map(Control::Action).chain([Pause, Restart, Hint, Undo, Redo, Shuffle])
    }

    /// The name under which the control's keys are stored.
    pub fn name(self) -> &'static str {
        match self {
            Control::Action(action) => action.name(),
            Control::Pause => "pause",
            Control::Restart => "restart",
            Control::Hint => "hint",
            Control::Undo => "undo",
            Control::Redo => "redo",
            Control::Shuffle => "shuffle",
        }
    }

    pub fn parse(name: &str) -> Option<Control> {
        Control::all().find(|control| control.name() == name)
    }

    pub fn title(self) -> Message {
        match self {
            Control::Action(action) => text::CONTROL_GROUP.get(action.name()),
            Control::Pause => text::CONTROL_PAUSE.into(),
            Control::Restart => text::CONTROL_RESTART.into(),
            Control::Hint => text::CONTROL_HINT.into(),
            Control::Undo => text::CONTROL_UNDO.into(),
            Control::Redo => text::CONTROL_REDO.into(),
            Control::Shuffle => text::CONTROL_SHUFFLE.into(),
        }
    }

    pub fn applies_to(self, mode: Mode) -> bool {
        match self {
            Control::Action(action) => mode.has(action),
            Control::Pause | Control::Restart | Control::Hint => true,
            Control::Undo | Control::Redo | Control::Shuffle => mode == Mode::Practice,
        }
    }
}
