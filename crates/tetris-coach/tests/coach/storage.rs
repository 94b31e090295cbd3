//! The forms in which the page stores the coach's types, and sends them to and from its worker.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json};
use tetris_bot::TimedMove;
use tetris_bot::perfect::Difficulty;
use tetris_coach::puzzles::{Puzzle, Theme};
use tetris_coach::review::{Gap, Grade, Praise, Reason};
use tetris_core::Action;

#[track_caller]
fn assert_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(item: T, form: Value) {
    assert_eq!(json!(item), form);
    assert_eq!(from_value::<T>(form).unwrap(), item);
}

#[test]
fn a_choice_is_stored_as_its_key() {
    Theme::ALL.iter().for_each(|&theme| assert_form(theme, json!(theme.key())));
    Gap::ALL.iter().for_each(|&gap| assert_form(gap, json!(gap.key())));

    Praise::ALL.iter().for_each(|&praise| assert_form(praise, json!(praise.key())));
    Reason::ALL.iter().for_each(|&reason| assert_form(reason, json!(reason.key())));
    Grade::ALL.iter().for_each(|&grade| assert_form(grade, json!(grade.name())));
    assert_form(Difficulty::Easy, json!("Easy"));
}

#[test]
fn a_puzzle_is_stored_as_its_line() {
    let line = "dig 1 500 XXXXXX.... I,0,6,0,0";
    assert_form(Puzzle::parse(line).unwrap(), json!(line));
    assert!(from_value::<Puzzle>(json!("dig 1 500")).is_err());
}

#[test]
fn a_timed_move_is_stored_as_its_fields() {
    let timed = TimedMove { taps: vec![Action::Left, Action::HardDrop], time: 400, gap: 50 };
    assert_form(timed, json!({ "taps": ["left", "hardDrop"], "time": 400, "gap": 50 }));
}
