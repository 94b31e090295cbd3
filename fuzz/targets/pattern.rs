//! A pattern file.
#![no_main]

use tetris_bot::Bitboard;
use tetris_bot::perfect::count_within;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(pattern) = text.parse() else { return };
    let count =
        |pattern| count_within(20_000, &Bitboard::from_rows([0b11_1111; 2]), 2, pattern, true, |_, _| ());
    let twice = format!("{text}\n{text}").parse().unwrap();
    assert_eq!(count(&pattern), count(&twice));
});
