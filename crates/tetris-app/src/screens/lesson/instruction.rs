//! Tells the player what to do now, in terms of their keyboard, gamepad or touch screen.

use tetris_core::{Action, Mode};
use tetris_play::input::{Control, InputDevice, is_pad};
use tetris_play::words::{Message, text};

use crate::context::Context;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Instruction {
    /// The action to press, if the instruction gives one away.
    pub press: Option<Action>,
    pub sign: Option<ControlHint>,
    pub words: Message,
}

/// How the player knows what to press.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ControlHint {
    /// What is printed on a key or on a gamepad's button.
    Label(Message),
    /// The action's on-screen button.
    Button(Action),
}

/// A player who has come through the menus with a gamepad will probably play with it.
fn input_device(cx: &Context) -> InputDevice {
    if cx.input.uses_gamepad && cx.input.last_device.is_none() {
        InputDevice::Gamepad
    } else {
        cx.input_device()
    }
}

fn has_only_gestures(cx: &Context) -> bool {
    input_device(cx) == InputDevice::Touch && !cx.look().has_buttons
}

/// Returns the label of a control's first key or gamepad button.
pub fn label(cx: &Context, control: Control) -> Option<Message> {
    let bindings = &cx.settings.bindings;
    let works = |code: &&str| is_pad(code) && bindings.control(code, None) == Some(control);
    let code = match input_device(cx) {
        InputDevice::Keys => bindings.keys(control, Mode::Practice).next(),
        InputDevice::Gamepad => bindings.codes(control).find(works),
        InputDevice::Touch => None,
    };
    code.map(|code| cx.input.key_names.label(code))
}

fn sign(cx: &Context, action: Action) -> Option<ControlHint> {
    match input_device(cx) {
        InputDevice::Touch => cx.look().has_buttons.then_some(ControlHint::Button(action)),
        InputDevice::Keys | InputDevice::Gamepad => {
            label(cx, Control::Action(action)).map(ControlHint::Label)
        }
    }
}

/// Leaves out a turn that the player has no key or button for, so that turning the other way is suggested.
pub(crate) fn available_actions(cx: &Context) -> Vec<Action> {
    let lacking = [Action::RotateCcw, Action::RotateCw].into_iter().find(|&turn| sign(cx, turn).is_none());
    Action::ALL.into_iter().filter(|&action| Some(action) != lacking).collect()
}

impl Instruction {
    pub(super) fn plain(words: impl Into<Message>) -> Instruction {
        Instruction { press: None, sign: None, words: words.into() }
    }

    pub(super) fn to_press(cx: &Context, action: Action) -> Instruction {
        let words = match action {
            _ if has_only_gestures(cx) => text::STROKE_GROUP.get(action.name()),
            Action::SoftDrop => text::LESSON_SOFT_DROP.into(),
            _ => Control::Action(action).title(),
        };
        Instruction { press: Some(action), sign: sign(cx, action), words }
    }
}
