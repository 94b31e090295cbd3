mod common;

use common::{assert_refused, json, text};
use serde_json::json;

const GAP: &str = "XXXXXX..../XXXXXX....";

#[test]
fn queues_are_cut_to_what_the_box_needs() {
    // Only two of a kind fill a 4 × 2 gap, and of those only I, O, J or L.
    let pc = |more: &[&str]| json(&[&["pc", "*,*,*,*", "--board", GAP, "--lines", "2"], more].concat());
    assert_eq!(pc(&["--no-hold"]), json!({ "solved": 4, "total": 49 }));
    assert_eq!(pc(&[]), json!({ "solved": 4 * (3 * 6 + 1), "total": 343 }));
}

#[test]
fn a_full_row_clears_first() {
    let board = format!("{GAP}/XXXXXXXXXX");
    assert!(
        text(&["pc", "o, [oi]", "--board", &board, "--lines", "3"])
            .ends_with("1 of 2 queues solved (50.00%)\n")
    );
}

#[test]
fn the_highest_box_works() {
    let well = "XXXXXXXXX./".repeat(16);
    assert_eq!(
        json(&["pc", "I,I,I,*", "--board", &well, "--lines", "16"]),
        json!({ "solved": 1, "total": 7 })
    );
}

#[test]
fn bad_input_is_named() {
    assert_refused(&["pc", "*p8"], "p8 after a set of 7");
    assert_refused(&["pc", "*p7"], "pattern has 7 pieces, but the board needs 10");
    assert_refused(&["pc", "*p7", "--lines", "3"], "30 empty cells");
    assert_refused(&["pc", "*p7", "--lines", "17"], "from 1 to 16");
    assert_refused(&["pc", "*p7", "--lines", "1", "--board", GAP], "does not fit");
    assert_refused(&["pc", &"*,".repeat(400), "--lines", "16"], "too many queues");
}
