//! A long wait under threat, which is a fault wherever the piece goes.

use serde::{Deserialize, Serialize};
use tetris_core::{Mode, Ms, State};

use super::grade::{STALL, THREAT};

/// How many pieces it takes to know a player's pace.
const PACE_KNOWN: u32 = 5;

pub(super) fn pace_so_far(state: &State) -> Option<u32> {
    (state.pieces() >= PACE_KNOWN).then(|| state.time() / state.pieces())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stall {
    /// How long the piece took, and how long the player's pieces had taken on average.
    pub ms: Ms,
    pub usual: Ms,
    /// The rows of garbage that were waiting by the end of it.
    pub waiting: u32,
}

impl Stall {
    /// `before` is the game as the piece appeared, and `after` as it locked. `risen` rows came in with it.
    pub(super) fn of(before: &State, after: &State, risen: u32) -> Option<Stall> {
        let (lock, modern) = (after.last_lock()?, after.modern()?);
        let cancelled = lock.clear.attack.saturating_sub(modern.sent() - before.modern()?.sent());
        let (ms, waiting) = (lock.time - before.time(), modern.incoming() + risen + cancelled);
        let usual = pace_so_far(before).filter(|_| before.config().mode() == Mode::Versus)?;
        let is_threat = waiting >= THREAT.0 && before.board().stack_height() as u32 + waiting >= THREAT.1;
        (is_threat && ms >= STALL.0.max(usual.saturating_mul(STALL.1))).then_some(Stall {
            ms,
            usual,
            waiting,
        })
    }
}
