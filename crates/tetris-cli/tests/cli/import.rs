//! `fangkuai import`.

use serde_json::{Value, json};

use crate::support;

/// A player who drops a T, and then a J, in the middle, and whose file says that it was `pieces` pieces.
pub fn seat(name: &str, has_won: bool, pieces: u32) -> Value {
    let drop = |frame| json!({ "frame": frame, "type": "keydown", "data": { "key": "hardDrop" } });
    let garbage = json!({ "type": "interaction", "data": { "type": "garbage", "iid": 1, "amt": 3 } });
    let stats = json!({ "piecesplaced": pieces, "lines": 0, "garbage": { "attack": 0 } });
    let game = json!({
        "options": { "seed": 20_240_607, "b2bchaining": true },
        "events": [drop(0), { "frame": 30, "type": "ige", "data": garbage }, drop(60)],
        "results": { "stats": stats, "gameoverreason": if has_won { "winner" } else { "topout" } },
    });
    json!({ "username": name, "alive": has_won, "replay": game })
}

/// In the second round the players have changed seats, and one game is not sound.
fn import(options: &[&str]) -> (String, String) {
    let rounds = [[seat("ann", true, 2), seat("bo", false, 2)], [seat("bo", false, 2), seat("ann", true, 9)]];
    let file = json!({ "ts": "2026-07-22T17:07:59.000Z", "replay": { "rounds": rounds } }).to_string();
    let output = support::run(&[&["import", "-"], options].concat(), file.as_bytes());
    assert_eq!(output.status.code(), Some(0));
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

fn games() -> Vec<Value> {
    serde_json::from_str(&import(&["--json"]).0).unwrap()
}

#[test]
fn json_has_every_sound_game_in_the_order_of_the_file() {
    let games = games();
    let seats: Vec<_> = games.iter().map(|game| json!([game["round"], game["seat"], game["name"]])).collect();
    assert_eq!(json!(seats), json!([[0, 0, "ann"], [0, 1, "bo"], [1, 0, "bo"]]));
    assert_eq!(games[0]["date"], 1_784_740_079_000_u64);
    let first = json!({ "kind": "T", "cells": [[3, 0], [4, 0], [4, 1], [5, 0]], "lines": 0, "attack": 0 });
    assert_eq!((&games[0]["moves"][0], games[0]["moves"].as_array().unwrap().len()), (&first, 2));
}

#[test]
fn text_sums_up_the_rounds_and_ends_with_the_match() {
    let (text, notes) = import(&[]);
    let summary = "\
TETR.IO: ann 2 – 0 bo, on 2026-07-22 at 17:07 UTC

round  time       pieces  lines  attack    score
    1  0:01.000        2      0       0       76  ann, won
       0:01.000        2      0       0       76  bo
    2  left out                                   ann, won
";
    assert!(text.starts_with(summary), "{text}");
    assert_eq!(tetris_core::MatchRecord::decode(text.lines().last().unwrap()).unwrap().wins(), [2, 0]);
    assert_eq!(
        notes,
        "fangkuai: round 2 is left out: played through, the game has 2 pieces, but the replay says 9\n"
    );
}

#[test]
fn verify_and_review_take_an_imported_game() {
    for (game, phase) in games().iter().zip(["playing", "over"]) {
        let replay = game["replay"].as_str().unwrap();
        let report = support::json(&["verify", replay]);
        assert_eq!(json!([report["phase"], report["pieces"], report["received"]]), json!([phase, 2, 3]));
        assert_eq!(
            json!([report["config"]["scoring"], report["config"]["transcribed"]]),
            json!(["other", true])
        );
        let text = support::text(&["verify", replay]);
        assert!(text.contains("transcribed from another game") && !text.contains("faults"), "{text}");
        assert!(text.contains("score   76\n") && report["score"] == 76, "{text}");
        assert_eq!(support::json(&["review", replay])["moves"][1]["cells"], game["moves"][1]["cells"]);
    }
}

#[test]
fn what_cannot_be_imported_is_refused() {
    support::assert_refused(&["import", "no-such-file.ttrm"], "cannot read no-such-file.ttrm");
    support::assert_refused(&["import", "Cargo.toml"], "not a TETR.IO or Jstris replay");
    support::assert_refused(&["import", "https://jstris.jezevec10.com/replay/1"], "copy the text");
    support::assert_refused(&["import", "N4IgxiBc"], "cut short");
}

#[test]
fn a_match_of_ours_is_taken_apart_by_import_and_verify_says_so() {
    let text = import(&[]).0;
    let code = text.lines().last().unwrap().as_bytes();
    let undated = |mut game: Value| {
        game["date"].take();
        game
    };
    let listed: Vec<Value> =
        serde_json::from_slice(&support::run(&["import", "-", "--json"], code).stdout).unwrap();
    assert_eq!(listed, games()[..2].iter().cloned().map(undated).collect::<Vec<_>>());
    assert!(
        String::from_utf8(support::run(&["verify", "-"], code).stderr).unwrap().contains("fangkuai import")
    );
}
