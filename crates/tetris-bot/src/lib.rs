//! The engine: move generator, search, review and perfect clears.

mod bitboard;
mod movegen;
mod perft;
mod placement;

pub use bitboard::Bitboard;
pub use movegen::Moves;
pub use perft::{perft, perft_with_progress};
pub use placement::Placement;
