//! Games that begin with garbage waiting, as a position from a match does.

use super::Replay;
use crate::modern::{Batch, GARBAGE_DELAY};
use crate::{Config, Event, Game, Input, State};

impl Replay {
    /// Makes the replay of a game in which these batches are waiting, and will rise after its first piece.
    pub fn with_garbage(config: Config, batches: impl IntoIterator<Item = Batch>) -> Replay {
        let mut game = Game::new(config);
        for Batch { lines, hole, .. } in batches {
            _ = game.receive(lines.into(), hole.into(), 0);
        }
        game.tick(if game.replay().inputs().is_empty() { 0 } else { GARBAGE_DELAY });
        game.replay
    }

    /// Makes the replay of a game with this config, in which the same garbage is waiting as in `state`.
    pub fn with_garbage_of(config: Config, state: &State) -> Replay {
        Replay::with_garbage(config, state.modern().into_iter().flat_map(|modern| modern.batches()))
    }

    /// The batches that were waiting as this game began.
    pub fn first_garbage(&self) -> impl Iterator<Item = Batch> {
        self.inputs.iter().map_while(|input| match *input {
            Input { time: 0, event: Event::Garbage { lines, hole } } => {
                Some(Batch { lines, hole, received: 0 })
            }
            _ => None,
        })
    }
}
