//! The engine: a move generator ([`Moves`]), a [`Search`] for the best move in a [`Position`], the opponents that are
//! built on it ([`Level`]), a solver for [`perfect`] clears, and a [`finder`] of every solution. Those are for the
//! modern rules. [`classic`] plays by the console's, and [`plain`] by those of Original and Pivot.
//!
//! It plays with no clock, no threads and integers alone, so its answers are the same on every platform.

mod bitboard;
mod bits;
pub mod classic;
mod eval;
pub mod finder;
mod level;
mod movegen;
pub mod perfect;
mod perft;
mod placement;
pub mod plain;
mod position;
mod rollout;
mod search;
mod timing;
pub mod tune;

pub use bitboard::Bitboard;
pub use eval::{Aim, Evaluation, Network, StackWeights, Weights};
pub use level::Level;
pub use movegen::{Fall, Movement, Moves};
pub use perft::{perft, perft_with_progress};
pub use placement::Placement;
pub use position::{Bag, MoveResult, OpeningPhase, Position, Rise, is_transcribed};
pub use rollout::Rollout;
pub use search::{Line, MAX_NODES, NODES_IN_VIEW, Search};
pub use timing::TimedMove;
