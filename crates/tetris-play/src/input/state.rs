//! All that is remembered of the player's input from one event to the next. It outlives every screen.

use super::bindings::KeyNames;
use super::control::Control;
use super::gamepad::Gamepads;
use super::gesture::Gesture;
use super::held::HeldControls;

/// This is about a dozen pieces.
const GESTURES_OF_A_HABIT: u32 = 30;

/// What the player plays with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputDevice {
    Keys,
    Touch,
    Gamepad,
}

#[derive(Default)]
pub struct InputState {
    pub held: HeldControls,
    pub key_names: KeyNames,
    pub last_device: Option<InputDevice>,
    /// Whether the player has used a gamepad in a menu.
    pub uses_gamepad: bool,
    /// A host page has set a game up, and it is to begin at the player's first press.
    pub awaits_player: bool,
    pub gamepads: Gamepads,
    /// The pointer id and the gesture of the finger on the board.
    pub(crate) gesture: Option<(i32, Gesture)>,
    /// How many gestures the player has made since they last pressed an on-screen button.
    pub(crate) gestures_in_a_row: u32,
    /// A Shift that is down, and acts only once it is known not to be part of Shift+Tab.
    pub(crate) deferred_key: Option<(String, Control)>,
    /// The page's time at which a hard drop key was last released.
    pub(crate) drop_released: Option<f64>,
}

impl InputState {
    /// Returns the device that the player last played with, or else the one that they probably will.
    pub fn device(&self, is_handheld: bool) -> InputDevice {
        self.last_device.unwrap_or(if is_handheld { InputDevice::Touch } else { InputDevice::Keys })
    }

    /// Whether a gamepad is connected. If one is, it must be polled in every frame.
    pub fn has_gamepad(&self) -> bool {
        self.gamepads.any()
    }

    /// Whether no key, button or finger is down.
    pub fn is_at_rest(&self) -> bool {
        self.held.is_empty() && self.gesture.is_none()
    }

    pub fn prefers_gestures(&self) -> bool {
        self.gestures_in_a_row >= GESTURES_OF_A_HABIT
    }

    pub fn has_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Forgets what belonged to the screen that is being left.
    pub fn leave_screen(&mut self) {
        (self.gesture, self.awaits_player) = (None, false);
    }
}
