//! Which board is in the middle of the screen: the player's own, one that they chose, or the one where the action is.

use std::cmp::Reverse;

use tetris_net::Contest;

use super::boards::RoundBoards;

/// The view stays at least this long on a board that stands, so that it can be read.
const HOLD_MS: f64 = 6000.0;
/// It stays this long on one that has gone out.
const LINGER_MS: f64 = 1200.0;

#[derive(Clone, Copy, Default)]
pub(super) struct Camera {
    pub board: usize,
    pub is_chosen: bool,
    /// The page times at which it came to the board, and at which that went out.
    since: f64,
    out_since: Option<f64>,
}

/// In a fight that is the board in most danger, and otherwise the leader.
fn where_the_action_is(table: &RoundBoards) -> Option<usize> {
    let interest = |board: usize| match table.contest() {
        Contest::Fight => {
            let state = table.game(board)?.state();
            Some(state.board().stack_height() as i64 + i64::from(state.modern()?.incoming()))
        }
        Contest::Race | Contest::Score => table.progress(board),
    };
    table.all().filter(|&board| table.is_standing(board)).min_by_key(|&board| Reverse(interest(board)))
}

impl Camera {
    pub fn on(board: usize, is_chosen: bool, now: f64) -> Camera {
        Camera { board, is_chosen, since: now, out_since: None }
    }

    /// Returns the camera as it should be now.
    pub fn follow(self, table: &RoundBoards, now: f64) -> Camera {
        // Of two boards, both are in full view.
        let is_duel = table.all().len() <= 2;
        if table.round.result.is_some() || is_duel && table.round.own().is_some() {
            return self;
        }
        let out_since = (!table.is_standing(self.board)).then(|| self.out_since.unwrap_or(now));
        let is_due = match out_since {
            Some(out) => now - out >= LINGER_MS,
            None => !is_duel && !self.is_chosen && !table.is_in_play() && now - self.since >= HOLD_MS,
        };
        match is_due.then(|| where_the_action_is(table)).flatten() {
            Some(board) => Camera::on(board, false, now),
            None => Camera { out_since, ..self },
        }
    }
}
