//! `fangkuai tbp`, as a frontend sees it.

use serde_json::{Value, json};

use crate::support;

fn start(rows: &[&str], queue: &str) -> Value {
    let row = |y: usize| {
        rows.iter()
            .rev()
            .nth(y)
            .unwrap_or(&"..........")
            .chars()
            .map(|cell| (cell != '.').then_some(cell))
            .collect::<Vec<_>>()
    };
    let (board, queue): (Vec<_>, Vec<_>) = ((0..40).map(row).collect(), queue.chars().collect());
    json!({ "type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false, "board": board })
}

/// What the bot says after its `info`, and on standard error.
fn talk(input: &[u8]) -> (Vec<Value>, String) {
    let output = support::run(&["tbp", "--nodes", "5000"], input);
    assert!(output.status.success());
    let text = String::from_utf8(output.stdout).unwrap();
    let mut messages = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let info = messages.next().unwrap();
    assert_eq!(info["type"], "info");
    assert!(
        ["name", "version", "author"].iter().all(|field| info[field].is_string())
            && info["features"].is_array()
    );
    (messages.collect(), String::from_utf8(output.stderr).unwrap())
}

fn answers(messages: &[Value]) -> Vec<Value> {
    let (answers, complaints) =
        talk(messages.iter().map(|message| format!("{message}\n")).collect::<String>().as_bytes());
    assert_eq!(complaints, "");
    answers
}

fn suggest() -> Value {
    json!({ "type": "suggest" })
}

fn located(piece: &str, orientation: &str, x: i32, y: i32, spin: &str) -> Value {
    json!({ "location": { "type": piece, "orientation": orientation, "x": x, "y": y }, "spin": spin })
}

const SLOT: [&str; 3] = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];

#[test]
fn it_goes_through_the_lifecycle() {
    let rules = json!({ "type": "rules", "randomizer": "from the future" });
    let answers = answers(&[
        rules,
        start(&SLOT, "T"),
        suggest(),
        json!({ "type": "stop" }),
        json!({ "type": "quit" }),
        suggest(),
    ]);
    assert_eq!(answers.len(), 2);
    assert_eq!(answers[0], json!({ "type": "ready" }));
    assert_eq!(answers[1]["moves"][0], located("T", "south", 4, 1, "full"));
    assert!(answers[1]["move_info"]["nodes"].as_u64().unwrap() > 0);
}

#[test]
fn it_follows_play_and_infers_a_hold() {
    let play = json!({ "type": "play", "move": located("O", "south", 1, 1, "none") });
    let followed =
        answers(&[start(&[], "TOS"), play, json!({ "type": "new_piece", "piece": "I" }), suggest()]);
    let mut same = start(&["OO........"; 2], "SI");
    same["hold"] = "T".into();
    assert_eq!(followed[0]["moves"], answers(&[same, suggest()])[0]["moves"]);
}

#[test]
fn the_queue_may_start_empty() {
    let answers =
        answers(&[start(&[], ""), suggest(), json!({ "type": "new_piece", "piece": "L" }), suggest()]);
    assert_eq!(answers[0]["moves"], json!([]));
    assert_eq!(answers[1]["moves"][0]["location"]["type"], "L");
}

#[test]
fn it_uses_the_bag_and_takes_other_randomizers() {
    let depth = |randomizer| {
        let mut start = start(&[], "TOSZLJ");
        start["randomizer"] = randomizer;
        answers(&[start, suggest()])[0]["move_info"]["depth"].clone()
    };
    assert_eq!(depth(json!({ "type": "seven_bag", "bag_state": ["I"] })), 6);
    assert_eq!(depth(json!({ "type": "uniform" })), 5);
    assert_eq!(depth(json!({ "type": "seven_bag" })), 5);
    assert_eq!(depth(json!("seven_bag")), 5);
    assert_eq!(
        depth(json!({ "type": "general_bag", "current_bag": { "I": 1 }, "filled_bag": { "I": 2 } })),
        5
    );
}

#[test]
fn unknown_messages_and_attributes_are_ignored() {
    let answers = answers(&[
        json!({ "type": "dance", "moves": 3 }),
        start(&SLOT, "T"),
        json!({ "type": "suggest", "please": true }),
    ]);
    assert_eq!(answers.len(), 1);
}

#[test]
fn bad_lines_change_nothing() {
    let mut short = start(&[], "O");
    short["board"] = json!([]);
    let play = |x, y| json!({ "type": "play", "move": located("T", "north", x, y, "none") }).to_string();
    let bad = [
        "{".into(),
        "[1]".into(),
        "\u{1b}[2J".into(),
        "[".repeat(100_000),
        "x".repeat(3 << 20),
        r#"{"type":"start"}"#.into(),
        r#"{"type":"new_piece","piece":"Q"}"#.into(),
        short.to_string(),
        play(1, 0),
        play(-100, 127),
        play(4, 1 << 30),
    ];
    let text = format!("\u{feff}{0}\r\n{1}\r\n\r\n{2}\n", suggest(), start(&SLOT, "T"), bad.join("\n"));
    let (answers, complaints) =
        talk(&[text.as_bytes(), b"\xff\xfe\n", suggest().to_string().as_bytes()].concat());
    assert_eq!(answers.len(), 1);
    assert_eq!(answers[0]["moves"][0], located("T", "south", 4, 1, "full"));
    assert_eq!(complaints.lines().count(), bad.len() + 2, "{complaints}");
    assert!(!complaints.contains('\u{1b}'));
}
