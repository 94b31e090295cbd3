//! The moves that a player could have made.

use tetris_bot::{Fall, Movement, Placement, Position, Rollout};
use tetris_core::modern::Tetromino;
use tetris_core::{Mode, State};

/// From this level a piece lands within 150 ms, which is sooner than a player can steer it over the stack.
const TOO_FAST_LEVEL: u32 = 15;
const LINES_A_LEVEL: u32 = 10;

/// The position as a person must play it. Unlike the bot, a person cannot make all of a move's taps in one
/// millisecond.
pub(super) fn position_of(state: &State) -> Option<Position> {
    let position = Position::of(state)?;
    Some(if state.level() >= TOO_FAST_LEVEL {
        Position { fall: Fall::InstantGravity, ..position }
    } else {
        position
    })
}

/// Ends a line before the first move that cannot be made: the look ahead knows nothing of an instant soft
/// drop, the limit on moves or the next level. The first move was found by keys or really played, so it stays.
pub(super) fn cut(state: &State, position: &Position, line: &mut Vec<Placement>) {
    let (mut rollout, mut lines) = (Rollout::new(position), state.lines());
    let beyond = line.windows(2).position(|pair| {
        lines += rollout.play(pair[0]).clear.lines;
        let is_too_fast =
            state.config().mode() == Mode::Marathon && 1 + lines / LINES_A_LEVEL >= TOO_FAST_LEVEL;
        let fall = if is_too_fast { Fall::InstantGravity } else { position.fall };
        Movement { fall, ..position.movement() }.keys(&rollout.board().to_board(), pair[1]).is_none()
    });
    if let Some(index) = beyond {
        line.truncate(index + 1);
    }
}

/// Whether the position can be set as a puzzle. In a game from elsewhere, the piece may have appeared
/// where ours have no room to.
pub(super) fn can_be_set(position: &Position) -> bool {
    let has_room = |&piece: &Tetromino| position.board.spawn(piece).is_some();
    position.queue.front().is_some_and(has_room)
}

/// Cuts a line off at the move after which garbage rises, since nobody can know the board after that.
pub(super) fn until_garbage<'a>(position: &Position, line: &'a [Placement]) -> &'a [Placement] {
    let mut position = position.clone();
    for (index, &placement) in line.iter().enumerate() {
        match position.play(placement) {
            None => return &line[..index.max(1)],
            Some(clear) if clear.lines == 0 && position.incoming > 0 => return &line[..=index],
            Some(_) => {}
        }
    }
    line
}
