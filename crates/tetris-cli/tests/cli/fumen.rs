//! `fangkuai fumen`.

use serde_json::json;

use crate::support;

const TWO_PAGES: &str = "v115@RhhlHeF8NexRYOAl5ESAVTZOClfrHBCmAAAvhAAAPA?A";

#[test]
fn json_has_each_page_before_its_piece() {
    let piece = json!({"kind": "I", "cells": [[6, 0], [7, 0], [8, 0], [9, 0]]});
    let expected = json!([
        {"rows": ["LL........", "XXXXXX...."], "piece": piece, "comment": "\u{1b}[2J方"},
        {"rows": ["LL........"], "piece": null, "comment": ""},
    ]);
    assert_eq!(support::json(&["fumen", TWO_PAGES]), expected);
}

#[test]
fn text_draws_the_piece_and_spells_out_escapes() {
    let expected =
        "Page 1 of 2, piece I: \\u{1b}[2J方\n|LL........|\n|XXXXXX@@@@|\n+----------+\n\nPage 2 of 2\n";
    assert!(support::text(&["fumen", TWO_PAGES]).starts_with(expected));
}

#[test]
fn a_bad_diagram_is_refused_with_its_reason() {
    support::assert_refused(&["fumen", ""], "not recognised");
    support::assert_refused(&["fumen", "v120@vhAAgH"], "version 120");
    support::assert_refused(&["fumen", &TWO_PAGES[..20]], "cut short");
}
