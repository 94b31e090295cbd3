//! `fangkuai placements` and `perft`.

use serde_json::Value;

use crate::support;
use crate::support::{assert_refused, json, text};

fn cases(text: &str) -> Vec<Value> {
    serde_json::from_str(text).unwrap()
}

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

#[test]
fn placements_match_the_known_answers() {
    for case in cases(include_str!("../cases/placements.json")) {
        let board = strings(&case["rows"]).join("/");
        let [piece, kicks] = ["piece", "kicks"].map(|field| case[field].as_str().unwrap());
        let mut args = vec!["placements", piece, "--board", &board, "--kicks", kicks];
        args.extend((case["halfTurns"] == true).then_some("--half-turns"));
        let written = |found: &Value| {
            let cells = found["cells"].as_array().unwrap().iter().map(|xy| format!("{},{} ", xy[0], xy[1]));
            cells.collect::<String>() + found["spin"].as_str().unwrap()
        };
        let mut found: Vec<_> = json(&args).as_array().unwrap().iter().map(written).collect();
        found.sort();
        assert_eq!(found, strings(&case["placements"]), "{}", case["name"]);
    }
}

#[test]
fn perft_matches_the_known_answers() {
    // The longer queues are for a release build, in the benchmark.
    for case in cases(include_str!("../cases/perft.json")) {
        if let Some(queue) = case["queue"].as_str().filter(|queue| queue.len() <= 5) {
            assert_eq!(json(&["perft", queue])["nodes"], case["nodes"], "{queue}");
        }
    }
}

#[test]
fn placements_are_drawn_with_their_spins() {
    let shown = text(&["placements", " t", "--board", "XX......../X...XXXXXX/XX.XXXXXXX"]);
    assert!(shown.contains("|X@@@XXXXXX|") && shown.contains("full spin"), "{shown}");
    assert_eq!(text(&["placements", "O", "--board", &".XXXXXXXXX/".repeat(21)]), "O has no room to appear\n");
}

#[test]
fn league_scoring_lets_every_piece_spin() {
    let spins = |scoring| {
        let listed = json(&["placements", "S", "--board", "XXXX..XXXX/XXX..XXXXX", "--scoring", scoring]);
        let in_slot = listed.as_array().unwrap().iter().filter(|found| found["cells"][0][1] == 0);
        in_slot.map(|found| found["spin"].clone()).collect::<Vec<_>>()
    };
    assert_eq!([spins("standard"), spins("league")], [["none"], ["mini"]]);
    assert_refused(&["placements", "S", "--scoring", "other"], "scoring must be one of");
}

#[test]
fn a_queue_may_be_typed_loosely() {
    assert_eq!(json(&["perft", "i, o, L\r\n"])["nodes"], 5266);
}

#[test]
fn bad_input_is_named() {
    assert_refused(&["placements", "TT"], "piece is \"TT\"");
    assert_refused(&["placements", "T", "--kicks", "ars"], "kicks must be one of");
    assert_refused(&["perft", "IOX"], "queue has \"X\"");
    assert_refused(&["perft", ""], "queue has 0 pieces");
    assert_refused(&["perft", "IIIIIIIIIII"], "must have 1 to 10");
}

#[test]
fn a_long_count_must_be_asked_for() {
    support::assert_refused(&["perft", "IOLJSZTIOL"], "add --long");
    assert_eq!(support::json(&["perft", "O", "--long"])["nodes"], 9);
}
