//! Jstris replays.

use serde_json::json;
use tetris_core::modern::{Scoring, Spin};
use tetris_core::{Mode, Phase};
use tetris_import::{Fault, Source};

use crate::support::jstris::*;
use crate::support::stacker::Stacker;
use crate::support::{first_game, import, last_rows, last_state, locks, refusal};

fn sprint() -> Stacker {
    Stacker::new(PIECES, &[], Scoring::STANDARD).until_lines(20)
}

#[test]
fn a_sprint_comes_out_as_it_was_played() {
    let stacker = sprint();
    let tape = Tape::default().keys(&stacker.keys);
    let imported =
        tetris_import::import(compressed(&tape.file(json!({ "m": SPRINT_20 }))).as_bytes()).unwrap();
    let game = &imported.record.rounds()[0].games[0];
    assert_eq!(
        (imported.source, game.config().mode(), game.config().setup().goal),
        (Source::Jstris, Mode::Sprint, Some(20))
    );
    assert_eq!(
        (last_state(game).phase(), last_rows(game)),
        (Phase::Done, stacker.game.state().board().rows())
    );
    assert!(tape.time > 3 * 4094, "the clock should go round");
    assert_eq!(game.end(), tape.time);
}

#[test]
fn a_sprint_must_end_with_the_piece_that_reaches_its_goal() {
    let stacker = sprint();
    let (tape, state) = (Tape::default().keys(&stacker.keys), stacker.game.state());
    assert_eq!(
        import(&tape.file(json!({ "m": 1 }))),
        Err(refusal(Fault::LinesDiffer, &[&state.lines().to_string(), "40"]))
    );
    let overrun = tape.acts(&[HARD_DROP]).file(json!({ "m": SPRINT_20 }));
    assert_eq!(import(&overrun).unwrap_err().fault, Fault::PiecesDiffer);
}

#[test]
fn a_cheese_race_begins_with_its_rows() {
    let rows = ["XXXXXXXXX."; 10];
    let mut stacker = Stacker::new(PIECES, &rows, Scoring::STANDARD);
    while stacker.game.state().board().grey_rows() > 0 {
        assert!(stacker.game.state().pieces() < 70);
        stacker.place_well();
    }
    let game =
        first_game(&Tape::default().garbage(10, 9).keys(&stacker.keys).file(json!({ "m": CHEESE_10 })));
    assert_eq!(
        (game.config().mode(), game.config().board().rows()),
        (Mode::Dig, rows.map(String::from).into())
    );
    assert_eq!(last_state(&game).modern().unwrap().grey_rows_left(), Some(0));
}

#[test]
fn rows_that_follow_a_piece_rise_with_it() {
    let dropped = Tape::default().acts(&[SLIDE_RIGHT, HARD_DROP]);
    let game = first_game(&dropped.clone().garbage(1, 2).file(json!({})));
    assert_eq!(last_rows(&game), ["........T.", ".......TTT", "XX.XXXXXXX"]);
    let later = dropped.acts(&[HOLD]).garbage(1, 2).file(json!({}));
    assert_eq!(last_rows(&first_game(&later)), last_rows(&game));
}

#[test]
fn a_piece_spins_only_if_it_has_fallen_before_it_turns() {
    let tape =
        Tape::default().garbage(1, 0).acts(&[SLIDE_LEFT, SOFT_DROP, FALL, SOFT_DROP, TURN_RIGHT, HARD_DROP]);
    for (soft_drop, spin, lines) in [(4, Spin::Mini, 1), (2, Spin::None, 0)] {
        let clear = locks(&first_game(&tape.file(json!({ "softDropId": soft_drop }))))[0].clear;
        assert_eq!((clear.spin, clear.lines), (spin, lines));
    }
}

#[test]
fn a_long_wait_moves_the_clock_on() {
    let waited = Tape::default().acts(&[HARD_DROP]).act(RARE).bits(0, 4).bits(20_000, 16).wait(20_000);
    let game = first_game(&waited.acts(&[HARD_DROP]).file(json!({})));
    assert_eq!(locks(&game).iter().map(|lock| lock.time).collect::<Vec<_>>(), [100, 20_200]);
}

#[test]
fn an_ultra_is_lost_if_it_ends_before_its_time() {
    let tape = Tape::default().acts(&[HARD_DROP]);
    for (length, phase, end) in [(120_010, Phase::Done, 120_000), (5000, Phase::Over, 100)] {
        let state =
            last_state(&first_game(&tape.file(json!({ "gameStart": 1000, "gameEnd": 1000 + length }))));
        assert_eq!((state.phase(), state.time()), (phase, end));
    }
}

#[test]
fn before_version_3_3_a_start_of_s_and_z_is_changed() {
    for (version, queue) in [(3.3, "SZTILJO"), (3.2, "TZSILJO")] {
        let file = Tape::default().acts(&[HARD_DROP]).file(json!({ "seed": "s34", "v": version }));
        assert_eq!(first_game(&file).config().setup().queue, queue);
    }
}

#[test]
fn a_sprint_never_starts_with_s_or_z() {
    let queue = "JSTLZIO";
    let mut stacker = Stacker::new(queue, &[], Scoring::STANDARD);
    while stacker.game.state().lines() == 0 {
        stacker.place_well();
    }
    assert!(stacker.game.state().pieces() <= 7);
    // The seed deals the S first. Had it stayed first, these keys would clear nothing.
    let file = Tape::default().keys(&stacker.keys).file(json!({ "seed": "s2", "m": SPRINT_20 }));
    assert_eq!(import(&file), Err(refusal(Fault::LinesDiffer, &["1", "20"])));
}

#[test]
fn what_is_not_modelled_is_named() {
    let tape = Tape::default().acts(&[HARD_DROP]);
    for (file, fault, details) in [
        (tape.file(json!({ "m": 8 << 16 })), Fault::Mode, &["PC Mode"][..]),
        (tape.file(json!({ "r": 1 })), Fault::Option, &["r", "1"]),
        (tape.file(json!({ "v": 2 })), Fault::OlderLayout, &["Jstris v2"]),
        (tape.clone().act(RARE).bits(2, 4).file(json!({})), Fault::Event, &["MOVE_TO"]),
        (tape.acts(&[HARD_DROP; 20]).file(json!({})), Fault::AboveTheTop, &[]),
        (Tape::default().file(json!({})), Fault::NoPieces, &[]),
    ] {
        assert_eq!(import(&file), Err(refusal(fault, details)));
    }
}

#[test]
fn a_game_is_dated_by_its_end_or_else_its_start() {
    let tape = Tape::default().acts(&[HARD_DROP]);
    for (header, date) in [
        (json!({ "gameStart": 1000, "gameEnd": 1100 }), Some(1100)),
        (json!({ "gameStart": 1000 }), Some(1000)),
        (json!({}), None),
    ] {
        assert_eq!(import(&tape.file(header)).unwrap().date, date);
    }
}
