//! What the viewer and the review share: screens on which a game is moved through, not played.

use tetris_core::{Action, Replay, Setup, State};
use tetris_play::game::{Conditions, GameSpec};
use tetris_play::input::{Control, Focus};
use tetris_play::words::{Message, text};
use tetris_study::{Chapter, Position};

use crate::context::Context;
use crate::context::route::{Navigation, Route};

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

/// Makes a chapter of a position from a modern game, lets `fill` add to it, and asks which study it is for.
pub fn add_to_study(cx: &mut Context, state: &State, fill: impl FnOnce(&Context, &mut Chapter)) {
    let Some(mut chapter) = Position::of(state).as_ref().map(Chapter::new) else { return };
    let title = text::STUDY_MOMENT.with([state.config().mode().into(), Message::number(state.pieces() + 1)]);
    chapter.title = title.say(&*cx.catalog);
    fill(cx, &mut chapter);
    cx.go(Navigation::Open(Route::AddToStudy(chapter)));
}
