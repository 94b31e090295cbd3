//! `fangkuai review`.

use serde_json::json;
use tetris_core::{Action, Game, Mode, Setup};

use crate::support;

/// An O dropped on a well, then a J.
fn replay(mode: Mode, pieces: u32) -> String {
    let setup = Setup { board: vec!["XXXXX.XXXX".into(); 4], queue: "OJILSZT".into(), ..Setup::new(mode, 7) };
    let mut game = Game::new(setup.validate().unwrap());
    (1..=pieces).for_each(|piece| game.tap(Action::HardDrop, 500 * piece));
    game.replay().encode().unwrap()
}

#[test]
fn json_has_a_grade_for_each_piece() {
    let report = support::json(&["review", &replay(Mode::Marathon, 2)]);
    assert_eq!(report["moves"].as_array().unwrap().len(), 2);
    assert!(report["accuracy"].as_f64().unwrap() < 60.0);
    let first = &report["moves"][0];
    assert_eq!((&first["kind"], &first["cells"]), (&json!("O"), &json!([[4, 4], [4, 5], [5, 4], [5, 5]])));
    assert_eq!(first["grade"], "blunder");
    assert!(first["loss"].as_u64().unwrap() >= 400 && first["best"]["cells"] != first["cells"]);
    assert!(first["reasons"].as_array().unwrap().contains(&json!("blockedWell")));
}

#[test]
fn text_draws_the_worst_moment_beside_the_best_move() {
    let text = support::text(&["review", &replay(Mode::Marathon, 1)]);
    for part in ["blunder 1", "It blocked the well.", "|....@@....|   |", " played: O      best: "] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_game_of_no_pieces_is_no_error() {
    let empty = replay(Mode::Sprint, 0);
    assert_eq!(support::json(&["review", &empty]), json!({"accuracy": null, "worst": [], "moves": []}));
    assert!(support::text(&["review", &empty]).contains("no pieces"));
}

#[test]
fn every_mode_has_a_review_and_classics_has_hands() {
    for mode in ["classic", "original", "pivot"] {
        let played = support::json(&["play", "--mode", mode, "--stop", "8", "--nodes", "1000"]);
        let replay = played["replay"].as_str().unwrap();
        let report = support::json(&["review", replay]);
        assert!(report["accuracy"].as_f64().unwrap() > 90.0, "{mode}");
        assert_eq!(report["taps"], json!((mode == "classic").then_some(12)));
    }
    assert_eq!(support::json(&["review", &replay(Mode::Classic, 0), "--taps", "20 Hz"])["taps"], 20);
    support::assert_refused(&["review", &replay(Mode::Zen, 0), "--taps", "20"], "zen takes no --taps");
    support::assert_refused(&["calibrate", "--mode", "pivot"], "only the modern modes");
}

#[test]
fn a_long_review_must_be_asked_for() {
    let one_key_and_a_day = "fk1-AAAAHIi-GxGMAAAAAwIECBAgQICA58MCApECAAAAUmXECDAI";
    support::assert_refused(
        &["review", one_key_and_a_day],
        "172800 pieces, and the limit is 5000; add --long",
    );
    assert!(support::text(&["review", &replay(Mode::Marathon, 1), "--long"]).contains("Accuracy"));
}
