//! Times the bot's moves for a match that is watched.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use tetris_core::{Action, Game, MAX_TIME, Ms, State};

use crate::Level;

const WIDEST_GAP: Ms = 110;
/// Two bots that are never careless would mirror each other for ever. So every side but side 1 plays this many first
/// pieces carelessly.
const CARELESS_OPENING: u32 = 4;

/// A move of the bot's: taps of which the last, the hard drop, comes at `time`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimedMove {
    pub taps: Vec<Action>,
    pub time: Ms,
    /// The taps do the same if they come this many ms apart, which looks more like a player.
    pub gap: Ms,
}

impl Level {
    /// The next move in a game, one pace after the last lock. Each side of a match makes different careless moves.
    pub fn next_move(&self, game: &Game, side: u32) -> TimedMove {
        let state = game.state();
        let level = if side != 1 && state.pieces() < CARELESS_OPENING { self.careless() } else { *self };
        TimedMove::plan(game, self.pace, |ahead| level.plan(ahead, state.config().setup().seed ^ side))
    }
}

impl TimedMove {
    /// The time of each tap. If it is too late to spread them out, they all come together.
    pub fn schedule(&self, now: Ms) -> VecDeque<(Ms, Action)> {
        let gaps = self.taps.len().saturating_sub(1) as Ms;
        let gap = if now + gaps * self.gap > self.time { 0 } else { self.gap };
        let first = self.time.max(now) - gaps * gap;
        (0..).zip(&self.taps).map(|(index, &tap)| (first + index * gap, tap)).collect()
    }

    /// Makes the move, and goes on until its piece has locked. In Original, a hard drop does not lock it.
    pub fn play(&self, game: &mut Game) {
        let pieces = game.state().pieces();
        for (time, action) in self.schedule(game.state().time()) {
            game.tap(action, time);
        }
        if game.state().pieces() == pieces && game.state().modern().is_none() {
            game.tick_until_lock(MAX_TIME);
        }
    }

    /// Times a move for `pace` ms after the last lock. `taps_in` is given the game as it will be then.
    pub fn plan(game: &Game, pace: Ms, taps_in: impl FnOnce(&State) -> Vec<Action>) -> TimedMove {
        let state = game.state();
        let mut time = (state.last_lock().map_or(0, |lock| lock.time) + pace).max(state.time());
        let mut ahead = game.without_history();
        if ahead.tick_until_lock(time) {
            // On a high stack, a slow bot must hurry or the piece will lock by itself.
            time = ahead.state().time().saturating_sub(1).max(state.time());
            ahead = game.without_history();
            ahead.tick(time);
        }
        let together = TimedMove { taps: taps_in(ahead.state()), time, gap: 0 };
        // The first half of the time is left for thinking.
        let gap = ((time - state.time()) / 2 / together.taps.len().max(1) as Ms).min(WIDEST_GAP);
        let spread = TimedMove { taps: together.taps.clone(), time, gap };
        if resulting_lock(game, &spread) == resulting_lock(game, &together) { spread } else { together }
    }
}

fn resulting_lock(game: &Game, plan: &TimedMove) -> Option<tetris_core::Lock> {
    let mut game = game.without_history();
    plan.play(&mut game);
    game.state().last_lock().copied()
}
