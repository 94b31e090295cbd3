//! Turns a gamepad's buttons into controls, or into steps through a menu.

use tetris_play::game::Interruption;
use tetris_play::input::gamepad::{Button, MenuStep, Pad};
use tetris_play::input::{Focus, Holder, InputDevice};
use tetris_play::model::{Model, Notice};
use tetris_play::words::text;

use super::program::App;

impl App {
    /// Takes the pads as they are now, and returns the buttons that have gone down, for [`App::press_pad`].
    pub fn poll_gamepads(&mut self, pads: &[Pad]) -> Vec<Button> {
        let changes = self.input_mut().gamepads.poll(pads);
        if changes.was_unplugged {
            self.interrupt(Interruption::Unattended);
            self.notices_mut().show(Notice::Confirmation(text::GAMEPAD_LOST));
        }
        for button in changes.released {
            self.release(&Holder::Key(button.code()));
        }
        changes.pressed
    }

    /// Handles a press. A button that the screen has no use for may return a menu step, for the page to carry out.
    pub fn press_pad(&mut self, button: Button, focus: Focus) -> Option<MenuStep> {
        if self.input().awaits_player {
            self.resume();
            return None;
        }
        if let Some(control) = self.usable_control(&button.code(), focus) {
            self.input_mut().last_device = Some(InputDevice::Gamepad);
            self.press(Holder::Key(button.code()), control);
            return None;
        }
        if self.is_in_play() {
            return None;
        }
        self.input_mut().uses_gamepad = true;
        match button {
            Button::CONFIRM => return Some(MenuStep::Press),
            Button::UP | Button::StickUp => return Some(MenuStep::Move(-1)),
            Button::DOWN => return Some(MenuStep::Move(1)),
            Button::LEFT => return Some(MenuStep::Adjust(-1)),
            Button::RIGHT => return Some(MenuStep::Adjust(1)),
            Button::CANCEL if self.is_paused() => self.resume(),
            Button::CANCEL => self.go_back(),
            _ => {}
        }
        None
    }
}
