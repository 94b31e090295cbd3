//! The finder, by examples and against a search that prunes nothing.

mod examples;
mod plain;
mod properties;

use tetris_bot::Bitboard;
use tetris_bot::finder::{DEFAULT_STEPS, Question};
use tetris_bot::perfect::Pattern;

fn question(board: Bitboard, pattern: &Pattern, hold: bool) -> Question<'_> {
    Question { board, pattern, hold, steps: DEFAULT_STEPS }
}
