//! All that decides where a piece can lock in one game.

use tetris_core::modern::{LockState, Scoring, Spin, Spins, Tetromino, Turn};
use tetris_core::{Board, State};

use super::{Moves, falling};
use crate::{Bitboard, Placement};

/// How a piece goes down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fall {
    /// It can be stopped at any row.
    ByRows,
    /// A soft drop takes it all the way. Waiting for gravity is not counted on: a puzzle has none.
    InstantDrop,
    /// It lands by itself as it appears, and after each shift or turn.
    InstantGravity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Movement {
    pub moves: Moves,
    pub spins: Spins,
    pub fall: Fall,
    /// A grounded piece locks once it has made [`LockState::MAX_MOVES`] without getting lower.
    pub limits_moves: bool,
}

impl Movement {
    /// Movement with no gravity and no limit on moves.
    pub const fn free(moves: Moves, spins: Spins) -> Self {
        Self { moves, spins, fall: Fall::ByRows, limits_moves: false }
    }

    pub fn of(state: &State, moves: Moves) -> Self {
        let fall = if LockState::is_instant(state.level()) {
            Fall::InstantGravity
        } else if state.handling().soft_drop == 0 {
            Fall::InstantDrop
        } else {
            Fall::ByRows
        };
        let lock_state =
            state.modern().zip(state.piece()).and_then(|(modern, &piece)| modern.lock_state(piece));
        let limits_moves = lock_state.is_some_and(|lock_state| lock_state.moves.is_some());
        Self { moves, spins: state.config().setup().scoring.spins, fall, limits_moves }
    }

    /// Lists a new piece's placements, fast enough for a look ahead. It heeds instant gravity, but neither an instant
    /// soft drop nor the limit on moves. [`keys`](Self::keys) is slower, and heeds them all.
    #[inline]
    pub fn generate(self, board: &Bitboard, piece: Tetromino, list: &mut Vec<Placement>) {
        match self.fall {
            Fall::InstantGravity => falling::generate(self.moves, self.spins, board, piece, list),
            _ => self.moves.generate_with(self.spins, board, piece, list),
        }
    }

    pub(super) fn spin(self, turn: &Turn, board: &Board) -> Spin {
        Scoring { spins: self.spins, ..Scoring::STANDARD }.spin(turn, board)
    }
}
