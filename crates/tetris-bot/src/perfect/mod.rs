//! Perfect clears: [`count`] the queues that have one, [`solve`] a position, and [`deal`] one to train on.

mod count;
mod deal;
mod pattern;
mod queues;
mod solve;
mod solver;
mod tiling;

use tetris_core::modern::WIDTH;

pub use count::{Count, MAX_QUEUES, count, count_within};
pub use deal::{Deal, Difficulty, deal};
pub use pattern::Pattern;
pub use solve::{Answer, HoldRule, Problem, Solution, SolutionMove, solve, solve_with_handling};

use crate::Bitboard;

/// The highest box. A new piece can reach any column above it in any orientation.
pub const MAX_LINES: usize = 16;

/// Why a question about perfect clears cannot be asked.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("lines must be a whole number from 1 to {MAX_LINES}")]
    Lines,
    #[error("board is {height} rows high, and does not fit in {lines} lines")]
    BoardTooHigh { height: usize, lines: usize },
    #[error("board leaves {cells} empty cells in {lines} lines, but must leave 4, 8, 12 or so on")]
    EmptyCells { cells: usize, lines: usize },
    #[error("pattern has {length} pieces, but the board needs {needed}")]
    PatternTooShort { length: usize, needed: usize },
    #[error("pattern is too long; the limit is {} characters", Pattern::MAX_CHARACTERS)]
    PatternTooLong,
    #[error("pattern has too many queues of {length} pieces; the limit is {MAX_QUEUES}")]
    TooManyQueues { length: usize },
    #[error("pattern has {found} where {expected} should be")]
    PatternSyntax { found: String, expected: &'static str },
    #[error("pattern has {0} twice in one set")]
    RepeatedPiece(char),
    #[error("pattern has a set with no piece in it")]
    EmptySet,
    #[error("pattern has p{taken} after a set of {size}; the number must be from 1 to {size}")]
    Taken { taken: String, size: usize },
    #[error("{cause}, on line {line}")]
    OnLine { line: usize, cause: Box<Error> },
    #[error(
        "pattern has {first} pieces at first but {other} on line {line}; alternatives must be equally long"
    )]
    UnequalLengths { first: usize, other: usize, line: usize },
    #[error(
        "pattern has too many alternatives; the limit is {}, and fewer if they are long or overlap",
        Pattern::MAX_ALTERNATIVES
    )]
    TooManyAlternatives,
    #[error("the search reached its limit of {steps} steps, with {done} of {total} queues done")]
    OutOfSteps { steps: u64, done: u64, total: u64 },
}

/// The box still to be cleared: the bottom `lines` rows of a board that has nothing above them.
#[derive(Clone, Copy)]
struct Area {
    board: Bitboard,
    lines: usize,
}

impl Area {
    /// Rows that are full already clear at once.
    fn new(board: &Bitboard, lines: usize) -> Result<Self, Error> {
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

    fn rows(&self) -> &[u16] {
        &self.board.rows()[..self.lines]
    }

    fn empty_cells(&self) -> usize {
        self.rows().iter().map(|row| WIDTH - row.count_ones() as usize).sum()
    }

    fn pieces_needed(&self) -> usize {
        self.empty_cells() / 4
    }
}
