//! The engine: move generator, search, review and perfect clears.

mod bitboard;
mod eval;
mod level;
mod movegen;
pub mod perfect;
mod perft;
mod placement;
pub mod review;
mod search;
pub mod tune;

pub use bitboard::Bitboard;
pub use eval::{Network, Shape, Weights};
pub use level::Level;
pub use movegen::Moves;
pub use perft::{perft, perft_with_progress};
pub use placement::Placement;
pub use search::{Bag, Line, MOST_NODES, Position, Search};
