//! A message of the Tetris Bot Protocol, in either direction.
#![no_main]

use serde_json::{Value, from_str, from_value, json};
use tetris_bot::{Bitboard, Position, Search, Weights};
use tetris_cli::tbp::{self, BotMessage, FrontendMessage, Move};
use tetris_core::modern::{HEIGHT, Scoring, Tetromino, WIDTH};

fn play(named: Move) {
    if let Some(placement) = named.placement() {
        assert_eq!(Move::from(placement).placement(), Some(placement));
        Position::new(Bitboard::EMPTY, Tetromino::ALL).play(placement);
    }
}

fn take(text: &str) {
    match from_str(text) {
        Ok(FrontendMessage::Play { r#move }) => play(r#move),
        Ok(FrontendMessage::Start(start)) => {
            if let Ok(position) = start.position(Scoring::LEAGUE) {
                Search::new(&position, &Weights::VERSUS).think(100).best();
            }
        }
        _ => {}
    }
    if let Ok(BotMessage::Suggestion { moves, move_info }) = from_str(text) {
        tbp::count(&move_info["nodes"]);
        moves.into_iter().filter_map(|named| from_value(named).ok()).for_each(play);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    take(&String::from_utf8_lossy(bytes));
    // Chance would hardly write a whole move, or a board of 400 cells.
    let [piece, turns, x, y, pieces, rows @ ..] = bytes else { return };
    let letter = |byte: u8| Tetromino::ALL[usize::from(byte) % 7].letter();
    let orientation = ["north", "east", "south", "west"][usize::from(turns % 4)];
    let location =
        json!({ "type": letter(*piece), "orientation": orientation, "x": *x as i8, "y": *y as i8 });
    take(&json!({ "type": "play", "move": { "location": location, "spin": "full" } }).to_string());
    let cell = |index: usize| rows.get(index / 8).filter(|&byte| byte >> (index % 8) & 1 == 1).map(|_| "G");
    let board: Value =
        (0..HEIGHT).map(|y| (0..WIDTH).map(|x| cell(y * WIDTH + x)).collect::<Value>()).collect();
    let queue: Vec<_> = bytes.iter().take(usize::from(pieces % 8)).copied().map(letter).collect();
    take(
        &json!({ "type": "start", "queue": queue, "combo": x, "back_to_back": true, "board": board })
            .to_string(),
    );
});
