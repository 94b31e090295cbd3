//! Perfect clears: [`count`] the queues that have one, [`solve`] a position, and [`deal`] one to train on.

mod count;
mod deal;
mod error;
mod pattern;
pub(crate) mod queues;
pub(crate) mod solve;
pub(crate) mod solver;
pub(crate) mod tiling;

use tetris_core::modern::WIDTH;

pub use count::{Count, MAX_QUEUES, count, count_within};
pub use deal::{Deal, Difficulty, deal};
pub use error::{Error, Expected};
pub use pattern::Pattern;
pub use solve::{Answer, HoldRule, Problem, Solution, SolutionMove, solve, solve_with_handling};

use crate::Bitboard;

/// The highest box. A new piece can reach any column above it in any orientation.
pub const MAX_LINES: usize = 16;

/// The box still to be cleared: the bottom `lines` rows of a board that has nothing above them.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub board: Bitboard,
    pub lines: usize,
}

impl Area {
    /// Rows that are full already clear at once.
    pub fn new(board: &Bitboard, lines: usize) -> Result<Self, Error> {
        if !(1..=MAX_LINES).contains(&lines) {
            return Err(Error::Lines);
        }
        if board.height() > lines {
            return Err(Error::BoardTooHigh { height: board.height(), lines });
        }
        let mut board = *board;
        let cleared = usize::from(board.clear_full_rows());
        let area = Self { board, lines: lines - cleared };
        match area.empty_cells() {
            cells if cells == 0 || cells % 4 != 0 => Err(Error::EmptyCells { cells, lines }),
            _ => Ok(area),
        }
    }

    pub fn rows(&self) -> &[u16] {
        &self.board.rows()[..self.lines]
    }

    fn empty_cells(&self) -> usize {
        self.rows().iter().map(|row| WIDTH - row.count_ones() as usize).sum()
    }

    pub fn pieces_needed(&self) -> usize {
        self.empty_cells() / 4
    }
}
