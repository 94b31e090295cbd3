//! The spins that a stack has ready.

use tetris_bot::{Bitboard, Moves};
use tetris_core::modern::{Spin, Tetromino};

use crate::review::surface;

/// The most lines that a T could now clear with a spin.
pub(super) fn ready_spin(board: &Bitboard, moves: Moves) -> u32 {
    let spins = moves.placements(board, Tetromino::T).into_iter().filter(|way| way.spin() == Spin::Full);
    spins.map(|way| u32::from({ *board }.place(way))).max().unwrap_or(0)
}

/// The attack of the best T-spin or quad that only waits for its piece, before any bonus.
pub(super) fn ready_attack(board: &Bitboard, moves: Moves) -> u32 {
    (2 * ready_spin(board, moves)).max(if surface::is_ready(board) { 4 } else { 0 })
}
