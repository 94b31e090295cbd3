//! What the viewer and the review share: screens on which a game is moved through, not played.

use tetris_core::{Action, Playback, Replay, Setup, State};
use tetris_play::game::{Conditions, GameSpec};
use tetris_play::input::{Control, Focus};
use tetris_play::words::{Message, text};
use tetris_study::{Chapter, Pose, Position, Study};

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

/// Opens a position to play on from, with the player's own handling. A modern one opens in Practice, with its waiting
/// garbage. Any other keeps its mode and speed, and Restart goes back to it.
pub fn practise(cx: &mut Context, state: &State) {
    let conditions = Conditions { keeps_seed: state.modern().is_none(), ..Conditions::default() };
    let config = Setup { handling: cx.settings.handling, ..state.practice_setup() }.validate();
    cx.follow(
        config.map(|config| {
            Route::alone(GameSpec::resumed(Replay::with_garbage_of(config, state), conditions))
        }),
    );
}

/// Makes a chapter of the position in a modern game, and asks which study it is for. `caption` says whose game it is. Unless
/// `fill` gives the chapter moves, it gets the one that was played.
pub fn add_to_study(
    cx: &mut Context,
    game: &Playback,
    caption: Option<Message>,
    fill: impl FnOnce(&Context, &mut Chapter),
) {
    let state = game.state();
    let Some(mut chapter) = Position::of(state).as_ref().map(Chapter::new) else { return };
    let whose = caption.unwrap_or_else(|| state.config().mode().into());
    chapter.title = Study::tidy_title(
        &text::STUDY_MOMENT.with([whose, Message::number(state.pieces() + 1)]).say(&*cx.catalog),
    );
    fill(cx, &mut chapter);
    let mut later = game.clone();
    let played = later.place_next();
    let played = played.filter(|lock| chapter.next(0).is_none() && state.board().fits(&lock.piece));
    played.and_then(|lock| Pose::of(&lock.piece)).into_iter().for_each(|pose| _ = chapter.play(0, pose));
    cx.go(Navigation::Open(Route::AddToStudy(chapter)));
}
