//! What the viewer and the review share: screens on which a game is moved through, not played.

use tetris_core::{Action, Replay, Setup, State};
use tetris_play::game::{Conditions, GameSpec};
use tetris_play::input::{Control, Focus};

use crate::context::Context;
use crate::context::route::Route;

/// Whether to take one of `actions` as a shortcut. Once the focus is on a button, Space and the gamepad
/// work the buttons instead.
pub fn takes(cx: &Context, control: Control, focus: Focus, actions: &[Action]) -> bool {
    match control {
        Control::Action(action) if actions.contains(&action) => {
            focus == Focus::Page
                || (focus == Focus::Slider || action.direction().is_some()) && !cx.input.uses_gamepad
        }
        _ => false,
    }
}

/// Opens a position from a modern game in Practice, with its waiting garbage and the player's own handling.
pub fn practise(cx: &mut Context, state: &State) {
    if let Some(setup) = state.practice_setup() {
        let config = Setup { handling: cx.settings.handling, ..setup }.validate();
        cx.follow(config.map(|config| {
            Route::Practice(GameSpec::resumed(Replay::with_garbage_of(config, state), Conditions::default()))
        }));
    }
}
