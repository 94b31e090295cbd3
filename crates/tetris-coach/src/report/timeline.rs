//! What happened in one game of a match, piece by piece.

use tetris_core::modern::{Batch, Clear, Modern};
use tetris_core::{Event, Kind, Ms, Phase, Playback, Replay, State, TranscriptEvent};

/// A game that ended with fewer rows than this, on its board and waiting, was given up.
const FULL_ROWS: u32 = 17;

/// One piece, from when it appeared until it locked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub start: Ms,
    pub time: Ms,
    pub clear: Clear,
    /// The attack that was left after cancelling.
    pub sent: u32,
    /// The rows of garbage that were waiting as it locked, and those that rose after it.
    pub waiting: u32,
    pub risen: u32,
    /// The grey rows that it cleared.
    pub dug: u32,
    /// The stack as the piece appeared, and the grey rows in it.
    pub height: u32,
    pub grey_rows: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Timeline {
    pub turns: Vec<Turn>,
    /// The garbage that came, in order.
    pub received: Vec<Batch>,
    pub end: Ms,
    pub has_topped_out: bool,
}

fn has_grey(state: &State, y: u32) -> bool {
    (0..state.board().width() as i32).any(|x| state.board().cell(x, y.cast_signed()) == Some(Kind::GREY))
}

impl Turn {
    fn between(before: &State, after: &State) -> Option<Turn> {
        let lock = after.last_lock()?;
        let (height, grey_rows) = (before.board().stack_height() as u32, before.board().grey_rows());
        let dug = (0..height).filter(|&y| lock.rows >> y & 1 == 1 && has_grey(before, y)).count() as u32;
        let risen = (after.board().grey_rows() + dug).saturating_sub(grey_rows);
        let sent = after.modern().map_or(0, Modern::sent) - before.modern().map_or(0, Modern::sent);
        let waiting =
            after.modern().map_or(0, Modern::incoming) + risen + lock.clear.attack.saturating_sub(sent);
        let start = before.last_lock().map_or(0, |lock| lock.time);
        Some(Turn { start, time: lock.time, clear: lock.clear, sent, waiting, risen, dug, height, grey_rows })
    }

    pub fn duration(&self) -> Ms {
        self.time - self.start
    }
}

/// The garbage that came in a game, by its transcript or as input.
pub(super) fn received(game: &Replay) -> impl Iterator<Item = Batch> {
    let steps = game.config().steps().iter();
    let transcribed = steps.filter_map(|step| match step.event {
        TranscriptEvent::Receive { lines, hole } => Some(Batch { lines, hole, received: step.time }),
        _ => None,
    });
    let input = game.inputs().iter().filter_map(|input| match input.event {
        Event::Garbage { lines, hole } => Some(Batch { lines, hole, received: input.time }),
        _ => None,
    });
    transcribed.chain(input).filter(|batch| batch.received <= game.end())
}

impl Timeline {
    pub fn of(game: &Replay) -> Timeline {
        let mut playback = Playback::new(game.clone());
        let (mut turns, mut before) = (Vec::new(), playback.state().clone());
        while playback.next_lock() {
            turns.extend(Turn::between(&before, playback.state()));
            before = playback.state().clone();
        }
        let state = playback.state();
        let load = state.board().stack_height() as u32 + state.modern().map_or(0, Modern::incoming);
        let has_topped_out = state.phase() == Phase::Over && load >= FULL_ROWS;
        Timeline { turns, received: received(game).collect(), end: state.time(), has_topped_out }
    }

    /// The pieces that had locked by the end of this millisecond.
    pub fn until(&self, time: Ms) -> &[Turn] {
        &self.turns[..self.turns.partition_point(|turn| turn.time <= time)]
    }
}
