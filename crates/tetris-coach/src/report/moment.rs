//! The end of a lost round, to be played again with the garbage coming just as it came.

use serde::{Deserialize, Serialize};
use tetris_bot::Level;
use tetris_core::modern::Batch;
use tetris_core::{Game, Ms, Replay, State};

use super::timeline::{self, Timeline};

/// The player must outlast their old game by this long.
const MARGIN: Ms = 3000;
/// The engine that tries a moment searches this many nodes a piece.
const NODES: u32 = 3000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    /// The game that was lost.
    pub game: Replay,
    /// When play begins again.
    pub start: Ms,
}

impl Moment {
    /// How long before a round's deciding moment a person takes over, so as to see it coming.
    pub const LEAD: Ms = 3000;

    /// The moment that begins with the piece that was in play at `time`, or with the last before it that had room here.
    pub fn at(game: &Replay, time: Ms) -> Moment {
        let timeline = Timeline::of(game);
        let mut starts = timeline.until(time).iter().rev().map(|turn| turn.time);
        let start = starts.find(|&start| game.game_at(start).state().is_playing()).unwrap_or(0);
        Moment { game: game.clone(), start }
    }

    /// The game as the moment begins, ready to take keys.
    pub fn first_position(&self) -> Game {
        self.game.game_at(self.start)
    }

    /// The garbage that is still to come then, in order.
    pub fn garbage(&self) -> impl Iterator<Item = Batch> {
        timeline::received(&self.game).filter(|batch| batch.received > self.start)
    }

    pub fn end(&self) -> Ms {
        self.game.end().saturating_add(MARGIN)
    }

    /// Waiting is no way to survive, since the garbage must have been cancelled or taken.
    pub fn is_survived(&self, state: &State) -> bool {
        state.is_playing()
            && state.time() >= self.end()
            && state.modern().is_some_and(|modern| modern.incoming() == 0)
    }

    /// Whether the engine survives it, if it takes `pace` ms a piece. It knows no more of what is coming than a player.
    pub(super) fn can_be_survived(&self, pace: Ms) -> bool {
        let mut level = Level::ALL[Level::ALL.len() - 1];
        (level.pace, level.nodes) = (pace.max(level.pace), NODES);
        let (mut game, mut garbage) = (self.first_position(), self.garbage().peekable());
        while game.state().is_playing() && !self.is_survived(game.state()) {
            for (time, tap) in level.next_move(&game, 1).schedule(game.state().time()) {
                while let Some(batch) = garbage.next_if(|batch| batch.received <= time) {
                    _ = game.receive(batch.lines.into(), batch.hole.into(), batch.received);
                }
                game.tap(tap, time);
            }
        }
        game.state().is_playing()
    }
}
