//! The errors of patterns, the solver and the finder.

use serde::{Deserialize, Serialize};

use super::{MAX_LINES, MAX_QUEUES, Pattern};

/// Why a question to the solver or the finder has no answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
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
    PatternSyntax { found: String, expected: Expected },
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
    #[error("the search reached its limit of {steps} steps, with {}% done", 100 * done / total.max(&1))]
    OutOfSteps { steps: u64, done: u64, total: u64 },
    #[error("the search reached its limit of memory; ask about fewer pieces or queues")]
    OutOfMemory,
    #[error("there are more than {limit} solutions, too many to list; ask about fewer pieces or queues")]
    TooManySolutions { limit: usize },
    #[error("there are too many pieces; the limit is {limit}")]
    TooManyPieces { limit: usize },
    #[error("lines must be 2 or 3 for a T-spin")]
    SpinLines,
}

impl Error {
    /// Whether the question is well formed, but more than the limits allow.
    pub fn is_too_large(&self) -> bool {
        match self {
            Self::OnLine { cause, .. } => cause.is_too_large(),
            Self::PatternTooLong
            | Self::TooManyQueues { .. }
            | Self::TooManyAlternatives
            | Self::OutOfSteps { .. }
            | Self::OutOfMemory
            | Self::TooManySolutions { .. }
            | Self::TooManyPieces { .. } => true,
            _ => false,
        }
    }
}

/// What a pattern should have had where it went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Expected {
    #[error("a piece's letter, * or [")]
    Part,
    #[error("a piece's letter or ]")]
    RestOfSet,
    #[error("the number after p")]
    Number,
}
