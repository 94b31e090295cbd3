//! The engine: a move generator ([`Moves`]), a [`Search`] for the best move in a [`Position`], the opponents that are
//! built on it ([`Level`]), and a solver for [`perfect`] clears.
//!
//! It has no clock and no threads, and plays with integers alone, so its answers are the same on every platform.

mod bitboard;
mod eval;
mod level;
mod movegen;
pub mod perfect;
mod perft;
mod placement;
mod position;
mod rollout;
mod search;
mod timing;
pub mod tune;

pub use bitboard::Bitboard;
pub use eval::{Network, StackWeights, Weights};
pub use level::Level;
pub use movegen::{Fall, Movement, Moves};
pub use perft::{perft, perft_with_progress};
pub use placement::{Placement, mirror};
pub use position::{Bag, MoveResult, OpeningPhase, Position, is_transcribed};
pub use rollout::Rollout;
pub use search::{Line, MAX_NODES, Search};
pub use timing::TimedMove;
