//! Polls the gamepads, and works the menus with the buttons that the game has no use for.

use tetris_play::input::gamepad::{Button, MenuStep};

use super::app::AppProgram;
use super::input::focus_of;
use super::output::Output;
use super::program::{Input, Program};
use crate::platform::dom::{self, El};
use crate::platform::gamepad;

impl AppProgram {
    pub fn poll_gamepads(&mut self, output: &Output) {
        for button in self.app.poll_gamepads(&gamepad::poll()) {
            if button != Button::StickUp && self.offer(output, &Input::Key(&button.code())) {
                continue;
            }
            let focused = dom::focused();
            let focus = focus_of(self, &focused);
            match self.app.press_pad(button, focus) {
                Some(MenuStep::Press) if focused.is_focusable() => focused.click(),
                Some(MenuStep::Press) => move_focus(&focused, 1),
                Some(MenuStep::Adjust(step)) if focused.step(step) => self.edit(output, &focused, true),
                Some(MenuStep::Adjust(step) | MenuStep::Move(step)) => move_focus(&focused, step),
                None => {}
            }
        }
    }
}

/// Moves to the next or the previous control in view, in reading order.
fn move_focus(from: &El, step: i32) {
    let stops = dom::focus_stops();
    let index = stops.iter().position(|stop| stop == from).map_or(0, |index| index as i32 + step);
    if !stops.is_empty() {
        stops[index.rem_euclid(stops.len() as i32) as usize].focus();
    }
}
