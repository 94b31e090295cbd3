//! The engine: move generator, search, review and perfect clears.

mod bitboard;
mod movegen;
mod perft;
mod placement;

pub use bitboard::Bitboard;
pub use movegen::Moves;
pub use perft::perft;
pub use placement::Placement;
