//! Keys, fingers and gamepads, all turned into presses and releases of a [`Control`].

pub mod bindings;
pub mod gamepad;
pub mod gesture;
pub mod held;
mod keyboard;
mod pointer;

use tetris_core::Action;

use super::App;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Action(Action),
    Pause,
    Restart,
    Hint,
    Undo,
    Redo,
}

impl Control {
    pub fn all() -> impl Iterator<Item = Control> {
        use Control::{Hint, Pause, Redo, Restart, Undo};
        Action::ALL.into_iter().map(Control::Action).chain([Pause, Restart, Hint, Undo, Redo])
    }

    pub fn name(self) -> &'static str {
        match self {
            Control::Action(action) => action.name(),
            Control::Pause => "pause",
            Control::Restart => "restart",
            Control::Hint => "hint",
            Control::Undo => "undo",
            Control::Redo => "redo",
        }
    }
}

impl App {
    /// The control that a key or button stands for, if the screen has a use for it now.
    fn usable_control(&mut self, code: &str) -> Option<Control> {
        let mode = self.screens.top().state().map(|state| state.config().mode());
        let control = self.cx.settings.bindings.control(code, mode)?;
        let is_blocked = self.screens.is_paused() && matches!(control, Control::Action(_));
        (!is_blocked && self.screens.top().takes(&self.cx, control)).then_some(control)
    }

    fn press(&mut self, source: &str, control: Control) {
        if self.cx.held.press(source, control, self.cx.now) {
            self.control(control, true);
        }
    }

    fn release(&mut self, source: &str) {
        if let Some(control) = self.cx.held.release(source) {
            self.control(control, false);
        }
    }
}
