//! The `BOARD` argument: rows, a field file, or a diagram with options in its comment.
#![no_main]

use tetris_bot::Bitboard;
use tetris_cli::board::{Field, Options};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = Options::of_comment(text);
    if let Ok((board, _)) = Field::parse(text).and_then(|field| field.question(1)) {
        assert_eq!(Bitboard::from(&board).height(), board.stack_height());
    }
});
