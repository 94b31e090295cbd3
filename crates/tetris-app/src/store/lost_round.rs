//! A round that was lost, with the moment from which to play it again.

use serde::{Deserialize, Serialize};
use tetris_coach::report::{Cause, Moment};
use tetris_core::{Mode, Replay};

use super::game_id::GameId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LostRound {
    pub moment: Moment,
    /// The game of the player who won.
    pub rival: Replay,
    pub cause: Cause,
}

impl LostRound {
    pub fn new(game: &Replay, rival: &Replay, cause: Cause) -> LostRound {
        LostRound {
            moment: Moment::at(game, cause.time.saturating_sub(Moment::LEAD)),
            rival: rival.clone(),
            cause,
        }
    }

    pub(super) fn fingerprint(&self) -> u32 {
        GameId::of(&self.moment.game).0
    }

    pub(super) fn is_sound(&self) -> bool {
        let is_versus = |game: &Replay| game.config().mode() == Mode::Versus;
        is_versus(&self.moment.game) && is_versus(&self.rival) && self.moment.start <= self.moment.game.end()
    }
}
