//! Keys, fingers and gamepads, all of which press and release a [`Control`].

mod bindings;
mod control;
pub mod gamepad;
pub mod gesture;
mod held;
mod prompt;
mod state;

pub use self::bindings::{Bindings, KeyNames, is_pad};
pub use self::control::Control;
pub use self::held::{HeldControls, Holder};
pub use self::prompt::Prompt;
pub use self::state::{InputDevice, InputState};

/// What has the keyboard's focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    #[default]
    Page,
    /// A button beside the stage or on a page, which Space and Enter press.
    Button,
    /// A form field, where keys are for typing or choosing.
    Field,
    /// A slider beside the stage, which the arrow keys move.
    Slider,
    /// The small board in Settings.
    TrialBoard,
}

#[derive(Clone, Debug, Default)]
pub struct KeyPress {
    /// The key's physical position, such as `KeyZ`.
    pub code: String,
    /// The character that the key types, such as `z`.
    pub symbol: String,
    pub is_shifted: bool,
    /// The system is repeating a key that is held.
    pub is_repeat: bool,
    /// An input method is putting a word together.
    pub is_composing: bool,
    /// Which of `Control`, `Alt` and `Meta` are down.
    pub modifiers: Vec<&'static str>,
    pub focus: Focus,
}
