//! The core's types as JSON.

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, from_value, json, to_value};
use tetris_core::modern::{Kicks, Scoring, Spin, Tetromino};
use tetris_core::{
    Action, Game, Handling, Held, Kind, MatchRecord, Mode, Phase, Piece, Player, Replay, Round, RuleSet,
    Setup, ShapeSetup,
};

#[track_caller]
fn assert_form<T: Serialize + DeserializeOwned + PartialEq + Debug>(item: T, form: Value) {
    assert_eq!(json!(item), form);
    assert_eq!(from_value::<T>(form).unwrap(), item);
}

fn start(mode: Mode) -> Game {
    Game::new(Setup::new(mode, 7).validate().unwrap())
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
        "combo": 0, "b2b": false, "streak": 0, "attack": 0, "sent": 0, "incoming": 0, "faults": 0,
        "last": { "lines": 0, "spin": "none", "perfect": false, "attack": 0 },
    });
    assert_eq!(json!(game.state().snapshot()), expected);
}

#[test]
fn a_state_leaves_out_what_its_rules_lack() {
    for mode in Mode::ALL {
        let state = json!(start(mode).state().snapshot());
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
fn a_choice_is_stored_as_its_documented_name() {
    Mode::ALL.into_iter().for_each(|mode| assert_form(mode, json!(mode.name())));
    Action::ALL.into_iter().for_each(|action| assert_form(action, json!(action.name())));
    Kicks::ALL.into_iter().for_each(|kicks| assert_form(kicks, json!(kicks.name())));
    Scoring::CHOICES.into_iter().for_each(|scoring| assert_form(scoring, json!(scoring.name())));
    for spin in [Spin::None, Spin::Mini, Spin::Full] {
        assert_form(spin, json!(spin.name()));
    }
    for phase in [Phase::Playing, Phase::Over, Phase::Done] {
        assert_form(phase, json!(phase.name()));
    }
    for piece in Tetromino::ALL {
        assert_form(piece, json!(piece.letter()));
        assert_form(piece.kind(), json!(piece.letter()));
    }
    assert!(to_value(Scoring::SEASON_1).is_err());
    assert!(from_value::<Kind>(json!("方")).is_err());
}

#[test]
fn the_parts_of_a_setup_have_the_forms_of_the_modules_config() {
    let handling = json!({ "das": 1, "arr": 2, "softDrop": 3, "dcd": 4, "dropGuard": 5, "dasCancel": true });
    assert_form(Handling::from_timings([1, 2, 3, 4, 5], true), handling);
    assert_eq!(from_value::<Handling>(json!({})).unwrap(), Handling::default());
    assert_form(Held { action: Action::Left, ms: 9 }, json!({ "action": "left", "ms": 9 }));

    let dot = ShapeSetup { kind: 'A', cells: vec![(0, 0)], color: None, turns: true };
    assert_eq!(from_value::<ShapeSetup>(json!({ "kind": "A", "cells": [[0, 0]] })).unwrap(), dot);
    assert_form(dot.clone(), json!({ "kind": "A", "cells": [[0, 0]], "turns": true }));
    assert_form(
        ShapeSetup { color: Some(0xff88), turns: false, ..dot },
        json!({ "kind": "A", "cells": [[0, 0]], "color": "#00ff88", "turns": false }),
    );
}

#[test]
fn a_stored_piece_must_lie_on_the_modern_board() {
    assert_form(Tetromino::T.piece(1, 0, 5), json!(["T", 1, 0, 5]));
    for form in
        [json!(["T", 0, 0, 5]), json!(["Q", 0, 4, 5]), json!(["T", 0, i32::MAX, 5]), json!(["T", 0, 4])]
    {
        assert!(from_value::<Piece>(form).is_err());
    }
}

#[test]
fn a_replay_or_a_match_is_stored_as_its_code_or_as_null_if_it_has_none() {
    let mut game = start(Mode::Practice);
    let record = |game: &Game| {
        MatchRecord::new(vec![Player::default()], vec![Round::new(vec![game.replay().clone()], None)])
            .unwrap()
    };
    assert_form(game.replay().clone(), json!(game.replay().encode().unwrap()));
    assert_form(record(&game), json!(record(&game).encode().unwrap()));
    game.tick(Replay::MAX_HOURS * 3_600_000 + 1);
    assert_eq!(json!([game.replay(), record(&game)]), json!([null, null]));
    assert!(from_value::<Replay>(Value::Null).is_err());
}
