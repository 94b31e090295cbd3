//! `fangkuai pc --list`, `cover` and `spins`.

use serde_json::json;

use crate::support::{assert_refused, json, text};

const GAP: &str = "XXXXXX..../XXXXXX....";
const SLOT: &str = "XXX....XXX/XXX...XXXX/XXXX.XXXXX";

/// An O on the floor, and then a flat I that rests on it.
const I_ON_O: &str = "v115@vhBTJJxkB";

#[test]
fn a_list_has_solutions_the_fewest_and_failures() {
    let args = ["pc", "OO*;SZS", "--board", GAP, "--lines", "2", "--list"];
    let expected = json!({
        "solved": 7,
        "total": 8,
        "solutions": ["XXXXXXOOOO/XXXXXXOOOO"],
        "queues": [7],
        "fewest": [0],
        "fewestProven": true,
        "failed": ["SZS"],
    });
    assert_eq!(json(&args), expected);
    let lines = [
        "The fewest to learn (1):",
        "|XXXXXXOOOO|",
        "|XXXXXXOOOO|",
        "+----------+",
        " 87.50%",
        "",
        "Queues that fail (1):",
        "SZS",
        "",
        "7 of 8 queues solved (87.50%)",
    ];
    assert_eq!(text(&args).lines().collect::<Vec<_>>(), lines);
}

#[test]
fn a_cover_counts_whole_queues() {
    let covered = |more: &[&str]| json(&[&["cover", I_ON_O, "[IOT]!"], more].concat());
    assert_eq!(covered(&[]), json!({ "covered": 4, "total": 6, "failed": ["TIO", "ITO"] }));
    assert_eq!(covered(&["--no-hold"])["covered"], 1);
    assert!(text(&["cover", I_ON_O, "OI"]).starts_with("|IIII......|\n|OO........|\n"));
}

#[test]
fn spins_are_listed_by_their_pieces() {
    let args = ["spins", "[OI],T", "--board", SLOT];
    assert_eq!(json(&args)["solutions"], json!([".....OO.../XXX..OOXXX/XXXTTTXXXX/XXXXTXXXXX"]));
    assert!(text(&args).starts_with("With 2 pieces (1):\n"));
    assert_eq!(text(&[&args[..], &["--lines", "3"]].concat()), "0 of 2 queues build one (0.00%)\n");
}

#[test]
fn bad_input_is_named() {
    assert_refused(&["pc", "*p4", "--list"], "the board needs 10");
    assert_refused(&["pc", "TIOLJSZOTLI", "--list", "--limit", "1"], "raise it with --limit");
    assert_refused(&["cover", "v115@vhAAgH", "*p7"], "no piece");
    assert_refused(&["cover", "v115@Rh", "*p7"], "cut short");
    assert_refused(&["cover", I_ON_O, "*p8"], "p8 after a set of 7");
    assert_refused(&["cover", "-", "-"], "cannot both");
    assert_refused(&["spins", "*p7", "--lines", "4"], "2 or 3");
    assert_refused(&["spins", "*p7", "--pieces", "8"], "--pieces");
}
