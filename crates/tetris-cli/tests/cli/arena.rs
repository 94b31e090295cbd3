//! `fangkuai arena` and `solo`, with the real bot and with mock bots written for `sh`.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::support;

const GREETING: &str = r#"echo '{"type":"info","name":"Mock","version":"1","author":"","features":[]}'; read -r rules; echo '{"type":"ready"}'"#;

fn quoted(text: &str) -> String {
    shlex::try_quote(text).unwrap().into()
}

fn bot(nodes: u32) -> String {
    format!("{} tbp --nodes {nodes}", quoted(env!("CARGO_BIN_EXE_fangkuai")))
}

fn shell(script: &str) -> String {
    format!("sh -c {}", quoted(script))
}

/// A bot that runs `reaction` when it is asked for a move.
fn mock(reaction: &str) -> String {
    shell(&format!("{GREETING}; while read -r line; do case $line in *suggest*) {reaction};; esac; done"))
}

fn suggesting(moves: &[Value]) -> String {
    mock(&format!("echo '{}'", json!({ "type": "suggestion", "moves": moves })))
}

/// Each of the seven pieces, flat at this place.
fn any_piece(x: i32, y: i32, spin: &str) -> Vec<Value> {
    let named = |piece| json!({ "location": { "type": piece, "orientation": "north", "x": x, "y": y }, "spin": spin });
    "TJLSZIO".chars().map(named).collect()
}

fn arena(first: &str, second: &str, options: &[&str]) -> Value {
    support::json(&[&["arena", first, second, "--think", "0"], options].concat())
}

fn score(report: &Value) -> [u64; 3] {
    ["wins", "losses", "draws"].map(|field| report[field].as_u64().unwrap())
}

#[track_caller]
fn assert_forfeits(loser: &str, options: &[&str], reason: &str) {
    let report = arena(&bot(1), loser, &[&["--games", "2"], options].concat());
    assert_eq!(score(&report), [2, 0, 0], "{report}");
    for game in 0..2 {
        let forfeit = &report["forfeits"][game];
        assert_eq!((&forfeit["game"], &forfeit["bot"]), (&json!(game + 1), &json!(1)), "{report}");
        assert!(forfeit["reason"].as_str().unwrap().contains(reason), "{report}");
    }
}

#[test]
fn a_deeper_search_wins_and_a_seed_repeats_a_match() {
    let play = |seed| arena(&bot(2000), &bot(1), &["--games", "2", "--seed", seed, "--grace", "60000"]);
    let report = play("1");
    assert_eq!((score(&report), &report["forfeits"]), ([2, 0, 0], &json!([])));
    assert_eq!(report["interval"], json!([0.3424, 1.0]));
    assert_eq!(report, play("1"));
    assert_ne!(report, play("9"));
}

#[test]
fn topping_out_together_is_a_draw() {
    let tower = suggesting(&(0..22).flat_map(|y| any_piece(4, y, "none")).collect::<Vec<_>>());
    let report = arena(&tower, &tower, &["--games", "1"]);
    assert_eq!((score(&report), &report["forfeits"]), ([0, 0, 1], &json!([])));
}

#[test]
fn a_crash_forfeits() {
    assert_forfeits(
        &mock("echo out of cheese >&2; exit 3"),
        &[],
        "exit status: 3; it last said: out of cheese",
    );
    assert_forfeits("true", &[], "crashed or quit");
}

#[test]
fn a_hang_forfeits() {
    let chatter = r#"exec yes '{"type":"chatter"}'"#;
    for (hanger, missing) in
        [(mock(":"), "suggestion"), (mock(chatter), "suggestion"), ("sleep 60".into(), "info")]
    {
        let report = arena(&hanger, &hanger, &["--games", "1", "--grace", "200"]);
        assert_eq!(score(&report), [0, 0, 1]);
        assert!(
            report["forfeits"][1]["reason"]
                .as_str()
                .unwrap()
                .contains(&format!("hung: it sent no {missing}")),
            "{report}"
        );
    }
}

#[test]
fn an_illegal_move_forfeits() {
    assert_forfeits(&suggesting(&any_piece(4, 10, "none")), &[], "illegal move");
    assert_forfeits(&suggesting(&any_piece(4, 0, "full")), &[], "illegal move");
    assert_forfeits(&suggesting(&any_piece(40, 0, "none")), &[], "off the board");
    assert_forfeits(&suggesting(&[json!(7)]), &[], "not a move");
    assert_forfeits(&suggesting(&[]), &[], "no move");
}

#[test]
fn the_first_legal_move_is_played() {
    let moves = [vec![json!(null)], any_piece(4, 10, "none"), any_piece(4, 0, "none")].concat();
    let report = arena(&suggesting(&moves), &bot(1), &["--games", "1"]);
    assert_eq!((score(&report), &report["forfeits"][0]["piece"]), ([0, 1, 0], &json!(2)));
}

#[test]
fn nonsense_forfeits() {
    assert_forfeits(&mock("echo hello"), &[], "malformed message");
    assert_forfeits(&mock("exec cat /dev/zero"), &[], "longer than");
    let refusal = GREETING.replace(r#""ready""#, r#""error","reason":"unsupported_rules""#);
    assert_forfeits(&shell(&refusal), &[], "unsupported_rules");
}

#[test]
fn the_report_for_people_says_why_and_keeps_escapes_out() {
    let text =
        support::text(&["arena", &bot(1), &mock(r"printf '\033[2Jhello\n'"), "--games", "1", "--think", "0"]);
    assert!(
        text.starts_with("Fangkuai against Mock: 1 won, 0 lost, 0 drawn\nScore 100.0% (95% interval"),
        "{text}"
    );
    assert!(text.contains("Mock, sent a malformed message") && !text.contains('\u{1b}'), "{text}");
}

#[test]
fn a_bot_in_the_working_directory_needs_no_path() {
    let program = std::path::Path::new(env!("CARGO_BIN_EXE_fangkuai"));
    let mut command = support::command(&["solo", "fangkuai", "--pieces", "1", "--think", "0"]);
    let output = command.current_dir(program.parent().unwrap()).env("PATH", "/nowhere").output().unwrap();
    // With no subcommand it runs, but is no bot.
    assert!(String::from_utf8_lossy(&output.stdout).contains("crashed or quit"), "{output:?}");
}

#[test]
fn bad_arguments_are_refused() {
    support::assert_refused(&["arena", &bot(1), "no-such-program"], "no-such-program");
    support::assert_refused(&["arena", "", "b"], "empty");
    support::assert_refused(&["arena", "a 'b", "c"], "quote");
    support::assert_refused(&["arena", "a", "b", "--games", "0"], "--games");
    support::assert_refused(&["arena", "a", "b", "--think", "60001"], "--think");
}

#[test]
fn solo_measures_each_bot() {
    let report = support::json(&["solo", &bot(1500), &suggesting(&[]), "--pieces", "150", "--think", "0"]);
    assert_eq!((&report[0]["pieces"], &report[0]["failure"]), (&json!(150), &Value::Null));
    assert!(report[0]["attack"].as_u64().unwrap() > 90, "{report}");
    assert_eq!(report[1]["failure"], "suggested no move");
}

#[test]
fn numbers_may_have_a_point() {
    let tower = json!((0..22).flat_map(|y| any_piece(4, y, "none")).collect::<Vec<_>>()).to_string();
    let report = |moves: &str, nodes: &str| {
        let bot = mock(&format!(
            r#"echo '{{"type":"suggestion","moves":{moves},"move_info":{{"nodes":{nodes}}}}}'"#
        ));
        arena(&bot, &bot, &["--games", "1"])
    };
    let plain = report(&tower, "1200");
    assert_ne!(plain, report(&tower, "0"));
    assert_eq!(plain, report(&tower, "1200.0"));
    assert_eq!(
        plain,
        report(&tower.replace(r#""x":4"#, r#""x":4.0"#).replace(r#""y":0"#, r#""y":0e0"#), "1.2e3")
    );
}
