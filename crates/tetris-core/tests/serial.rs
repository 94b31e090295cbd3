//! The core's types as JSON.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_reader, from_str, from_value, json};
use tetris_core::modern::{Kicks, Spin};
use tetris_core::{Action, Game, Mode, Replay, RuleSet, Setup};

fn start(mode: Mode) -> Game {
    Game::new(Setup::new(mode, 7).validate().unwrap())
}

/// From a string that is borrowed, transient and owned.
fn assert_round_trip<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: T, text: &str) {
    assert_eq!(json!(value), text);
    let written = json!(text).to_string();
    assert_eq!(from_str::<T>(&written).unwrap(), value);
    assert_eq!(from_reader::<_, T>(written.as_bytes()).unwrap(), value);
    assert_eq!(from_value::<T>(json!(text)).unwrap(), value);
    assert!(from_value::<T>(json!("other")).is_err() && from_value::<T>(json!(0)).is_err());
}

#[test]
fn a_state_has_the_documented_fields() {
    let setup = Setup { queue: "OIJLSTZ".into(), hold: Some('T'), ..Setup::new(Mode::Practice, 7) };
    let mut game = Game::new(setup.validate().unwrap());
    game.tap(Action::HardDrop, 120);
    let expected = json!({
        "mode": "practice", "seed": 7, "time": 120, "width": 10, "height": 20, "phase": "playing",
        "rows": ["....OO....", "....OO...."],
        "piece": { "kind": "I", "cells": [[3, 19], [4, 19], [5, 19], [6, 19]] },
        "next": ["J", "L", "S", "T", "Z"], "hold": "T", "score": 38, "lines": 0, "level": 1, "pieces": 1,
        "combo": 0, "b2b": false, "attack": 0, "sent": 0, "incoming": 0, "faults": 0,
        "last": { "lines": 0, "spin": "none", "perfect": false, "attack": 0 },
    });
    assert_eq!(json!(game.state()), expected);
}

#[test]
fn a_state_leaves_out_what_its_rules_lack() {
    for mode in Mode::ALL {
        let state = json!(start(mode).state());
        let is_modern = mode.rule_set() == RuleSet::Modern;
        for field in ["combo", "b2b", "attack", "sent", "incoming", "faults"] {
            assert_eq!(state.get(field).is_some(), is_modern, "{mode:?} {field}");
        }
        assert_eq!(state.get("last"), is_modern.then_some(&Value::Null), "{mode:?}");
        assert_eq!(state.get("hold"), Some(&Value::Null), "{mode:?}");
        assert_eq!(state.get("frame").is_some(), matches!(mode, Mode::Original | Mode::Classic), "{mode:?}");
    }
}

#[test]
fn choices_go_by_their_names() {
    Mode::ALL.into_iter().for_each(|mode| assert_round_trip(mode, mode.name()));
    Action::ALL.into_iter().for_each(|action| assert_round_trip(action, action.name()));
    Kicks::ALL.into_iter().for_each(|kicks| assert_round_trip(kicks, kicks.name()));
    [Spin::None, Spin::Mini, Spin::Full].into_iter().for_each(|spin| assert_round_trip(spin, spin.name()));
}

#[test]
fn a_replay_goes_as_its_text_or_names_its_fault() {
    let mut game = start(Mode::Practice);
    game.tap(Action::HardDrop, 120);
    let text = game.replay().encode().unwrap();
    assert_round_trip(game.replay().clone(), &text);
    assert_eq!(from_value::<Replay>(json!(text[..20])).unwrap_err().to_string(), "ReplayCutShort");
    game.tick(Replay::MAX_HOURS * 3_600_000 + 1);
    assert_eq!(serde_json::to_value(game.replay()).unwrap_err().to_string(), "ReplayTooManyHours");
}
