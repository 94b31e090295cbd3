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
fn a_mode_with_no_review_is_refused() {
    support::assert_refused(&["review", &replay(Mode::Classic, 0)], "classic has no review");
    support::assert_refused(&["calibrate", "--mode", "pivot"], "pivot has no review");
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
