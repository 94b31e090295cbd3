//! `fangkuai pc`.

use serde_json::json;
use tetris_core::modern::Tetromino;
use tetris_study::{Chapter, Pieces, Position, fumen};

use crate::support;
use crate::support::{assert_refused, json, text};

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

const OPENER: &str = "v115@9gE8DeG8CeH8BeG8CeA8JeAgH";
const OPENER_FILE: &str =
    "\u{feff}# 开局\r\n4\r\nXXXXX____X\r\nXXXXXX___X # a row\r\nXXXXXXX__X\r\nXXXXXX___X\r\n";

fn counts(args: &[&str]) -> [u64; 2] {
    let report = json(&[&["pc"], args].concat());
    ["solved", "total"].map(|field| report[field].as_u64().unwrap())
}

#[test]
fn a_piece_that_the_page_locks_is_on_the_board() {
    assert_eq!(counts(&["*p3", "--board", "v115@9gE8EeF8DeG8CeF8NexHJ"]), [54, 210]);
    assert_refused(&["pc", "*p4", "--board", OPENER, "--page", "2"], "from 1 to 1");
}

#[test]
fn alternatives_add_up() {
    for pattern in
        ["I, [TSZL]p3\nT, [OIJL]p3", "I,[TSZL]p3;T,[OIJL]p3", "# c\nI[TSZL]p3\nT[OIJL]p3\nITSZ # again"]
    {
        assert_eq!(counts(&[pattern, "--board", OPENER]), [46, 48], "{pattern}");
    }
    assert_refused(&["pc", "*p4\n*p5", "--board", OPENER], "equally long");
    assert_refused(&["pc", "*p4\n\n*p9", "--board", OPENER], "on line 3");
}

#[test]
fn files_may_come_as_text_by_name_or_on_standard_input() {
    let patterns = "\u{feff}# all\r\n*p4\r\n";
    let [field_path, pattern_path] =
        [("field.txt", OPENER_FILE), ("patterns.txt", patterns)].map(|(name, text)| {
            let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
            std::fs::write(&path, text).unwrap();
            path
        });
    assert_eq!(counts(&[patterns, "--board", OPENER_FILE]), [514, 840]);
    assert_eq!(counts(&["--pattern-file", &pattern_path, "--board-file", &field_path]), [514, 840]);
    for (pattern, board, input) in [("-", OPENER_FILE, patterns), (patterns, "-", OPENER_FILE)] {
        let output = support::run(&["pc", pattern, "--board", board], input.as_bytes());
        assert!(String::from_utf8(output.stdout).unwrap().contains("514 of 840"));
    }
    assert_refused(&["pc", "-", "--board", "-"], "cannot both");
    assert_refused(&["pc", "*p4", "--board-file", "no-such-file"], "cannot read no-such-file");
    assert_refused(&["pc"], "PATTERN");
}

#[test]
fn a_height_line_gives_the_lines_unless_the_flag_does() {
    assert_eq!(counts(&["**", "--board", "2\nXXXXXX____\nXXXXXX____"]), [4, 49]);
    assert_eq!(counts(&["**", "--board", "4\nXXXXXX____\nXXXXXX____", "--lines", "2"]), [4, 49]);
    assert_eq!(counts(&["OOOOO", "--board", "2\n"]), [1, 1]);
}

#[test]
fn a_quiz_gives_the_pattern_unless_the_argument_does() {
    let board = tetris_cli::board::Field::parse(GAP).unwrap().board();
    let pieces = Pieces { hold: Some(Tetromino::O), queue: vec![Tetromino::T, Tetromino::O] };
    let diagram =
        fumen::export(&Chapter::new(&Position { board, pieces, ..Position::default() }).into()).unwrap().code;
    assert_eq!(counts(&["--board", &diagram, "--lines", "2"]), [1, 1]);
    assert_eq!(counts(&["**", "--board", &diagram, "--lines", "2"]), [4, 49]);
}

#[test]
fn a_search_stops_at_its_limit() {
    let twenty = "S".repeat(20);
    assert_refused(&["pc", &twenty, "--lines", "8", "--no-hold", "--limit", "1"], "limit of 1000000 steps");
    assert_refused(&["pc", "*p7,*p4", "--limit", "1"], "--limit");
    assert_eq!(counts(&["*p4", "--board", OPENER, "--limit", "0"]), [514, 840]);
}
