//! Known answers: each case is a config, then steps that press keys and name what `state()` must show.

use serde_json::Value;
use tetris_core::modern::{Kicks, Scoring};
use tetris_core::{Action, Game, Handling, Held, Mode, Setup, ShapeSetup};

fn number(value: &Value) -> Option<u32> {
    value.as_u64().map(|number| number as u32)
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn action(value: &Value) -> Action {
    Action::parse(value.as_str().unwrap()).unwrap()
}

fn shape(value: &Value) -> ShapeSetup {
    let coordinate = |value: &Value| value.as_i64().unwrap() as i8;
    ShapeSetup {
        kind: value["kind"].as_str().unwrap().parse().unwrap(),
        cells: items(&value["cells"]).map(|cell| (coordinate(&cell[0]), coordinate(&cell[1]))).collect(),
        color: None,
        turns: value["turns"] != false,
    }
}

fn setup(config: &Value) -> Setup {
    let (handling, held) = (&config["handling"], &config["held"]);
    let timings = Handling::TIMINGS.map(|(name, span)| number(&handling[name]).unwrap_or(span.default));
    Setup {
        mode: Mode::parse(config["mode"].as_str().unwrap()).unwrap(),
        lines: None,
        seed: number(&config["seed"]).unwrap_or(0),
        queue: config["queue"].as_str().unwrap_or("").into(),
        board: items(&config["board"]).map(|row| row.as_str().unwrap().into()).collect(),
        level: number(&config["level"]),
        goal: number(&config["goal"]),
        width: number(&config["width"]),
        height: number(&config["height"]),
        shapes: config["shapes"]
            .as_array()
            .map(|shapes| tetris_core::OwnShapes::new(shapes.iter().map(shape).collect()).unwrap()),
        handling: Handling::from_timings(timings, handling["dasCancel"] == true),
        held: number(&held["ms"]).map(|ms| Held { action: action(&held["action"]), ms }),
        kicks: Kicks::parse(config["kicks"].as_str().unwrap_or("srs")).unwrap(),
        hold: config["hold"].as_str().map(|letter| letter.parse().unwrap()),
        streak: number(&config["streak"]).unwrap_or(0).max((config["b2b"] == true).into()),
        combo: number(&config["combo"]),
        scoring: Scoring::parse(config["scoring"].as_str().unwrap_or("standard")).unwrap(),
        rate: number(&config["rate"]),
        transcript: None,
        points: None,
    }
}

fn assert_matches(actual: &Value, expected: &Value, place: &str) {
    match expected.as_object().filter(|_| actual.is_object()) {
        Some(fields) => {
            fields
                .iter()
                .for_each(|(key, value)| assert_matches(&actual[key], value, &format!("{place}.{key}")));
        }
        None => assert_eq!(actual, expected, "{place}"),
    }
}

fn run_step(game: &mut Game, step: &Value, at: u32) {
    game.tick(at);
    items(&step["release"]).for_each(|name| game.key(action(name), false, at));
    items(&step["press"]).for_each(|name| game.key(action(name), true, at));
    items(&step["tap"]).for_each(|name| game.tap(action(name), at));
    if let Some(lines) = number(&step["receive"]["lines"]) {
        game.receive(lines, number(&step["receive"]["hole"]).unwrap(), at).unwrap();
    }
}

fn run_file(name: &str) {
    let text = std::fs::read_to_string(format!("tests/cases/{name}.json")).unwrap();
    let cases: Vec<Value> = serde_json::from_str(&text).unwrap();
    assert!(!cases.is_empty());
    for case in cases {
        let mut game = Game::new(setup(&case["config"]).validate().unwrap());
        for step in items(&case["steps"]) {
            let at = number(&step["at"]).unwrap();
            run_step(&mut game, step, at);
            if let Some(expected) = step.get("expect") {
                assert_matches(
                    &serde_json::json!(game.state().snapshot()),
                    expected,
                    &format!("{} at {at} ms: state", case["name"]),
                );
            }
        }
    }
}

macro_rules! case_files {
    ($($name:ident),*) => { $(#[test] fn $name() { run_file(stringify!($name)) })* };
}

case_files!(original, pivot, handling, modern, turns, games, classic);
