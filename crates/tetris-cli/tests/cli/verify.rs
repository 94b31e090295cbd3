//! `fangkuai verify`.

use serde_json::json;
use tetris_core::{Action, Game, Handling, Mode, Setup, Transcript};

use crate::support;

fn one_drop(setup: Setup) -> String {
    let mut game = Game::new(setup.validate().unwrap());
    game.tap(Action::HardDrop, 1234);
    game.replay().encode().unwrap()
}

/// A Sprint "won" with one piece, by choosing the board, queue and goal.
fn rigged_sprint() -> String {
    one_drop(Setup {
        queue: "I".into(),
        board: vec!["XXX....XXX".into()],
        goal: Some(1),
        ..Setup::new(Mode::Sprint, 7)
    })
}

#[test]
fn json_is_the_final_state_and_the_config() {
    let mut report = support::json(&["verify", &rigged_sprint()]);
    assert_eq!(report["next"].take().as_array().unwrap().len(), 5);
    let handling =
        json!({"das": 167, "arr": 33, "softDrop": 25, "dcd": 0, "dropGuard": 100, "dasCancel": false});
    let expected = json!({
        "mode": "sprint", "seed": 7, "time": 1234, "width": 10, "height": 20, "phase": "done", "rows": [],
        "piece": null, "next": null, "hold": null, "score": 936, "lines": 1, "level": 1, "pieces": 1,
        "combo": 1, "b2b": false, "attack": 10, "sent": 10, "streak": 0, "incoming": 0, "faults": 0,
        "last": {"lines": 1, "spin": "none", "perfect": true, "attack": 10}, "warnings": [],
        "config": {
            "mode": "sprint", "seed": 7, "queue": "I", "board": ["XXX....XXX"], "goal": 1, "kicks": "srs",
            "handling": handling,
        },
    });
    assert_eq!(report, expected);
}

#[test]
fn text_says_what_was_chosen() {
    let text = support::text(&["verify", &rigged_sprint()]);
    assert!(
        text.contains("chosen queue, chosen board, goal 1\n") && text.contains("goal reached at 0:01.234"),
        "{text}"
    );
}

#[test]
fn garbage_and_changes_of_handling_are_reported_since_the_config_hides_them() {
    let mut game = Game::new(Setup::new(Mode::Sprint, 7).validate().unwrap());
    game.receive(4, 0, 10).unwrap();
    game.receive(3, 9, 20).unwrap();
    game.set_handling(Handling { arr: 0, ..Handling::default() }).unwrap();
    let replay = game.replay().encode().unwrap();
    let report = support::json(&["verify", &replay]);
    assert_eq!((&report["received"], &report["handlingChanges"]), (&json!(7), &json!(1)));
    assert!(
        support::text(&["verify", &replay]).contains("garbage rows received: 7, handling changed in play")
    );
}

#[test]
fn every_mode_verifies_from_a_link() {
    for mode in Mode::ALL {
        let link = format!(" https://example.org/play/?lang=zh#r={}\r\n", one_drop(Setup::new(mode, 3)));
        let report = support::json(&["verify", &link]);
        assert_eq!((&report["mode"], &report["time"]), (&json!(mode.name()), &json!(1234)));
        assert_eq!(report.get("frame").is_some(), matches!(mode, Mode::Original | Mode::Classic));
        assert!(support::text(&["verify", &link]).contains("standard"));
    }
}

#[test]
fn a_bad_replay_is_refused_with_its_reason() {
    let replay = rigged_sprint();
    let mut altered = replay.clone().into_bytes();
    altered[20] = if altered[20] == b'A' { b'B' } else { b'A' };
    support::assert_refused(&["verify", &String::from_utf8(altered).unwrap()], "altered");
    support::assert_refused(&["verify", &replay[..replay.len() - 3]], "cut short");
    support::assert_refused(&["verify", &replay.replacen("fk1", "fk3", 1)], "newer");
    support::assert_refused(&["verify", "hello"], "not recognised");
}

#[test]
fn finesse_faults_count_a_drag_as_one_press() {
    for (held_ms, shown, in_json) in [(0, "faults  0\n", json!(0)), (1, "faults  2\n", json!(null))] {
        let mut game =
            Game::new(Setup { queue: "T".into(), ..Setup::new(Mode::Sprint, 7) }.validate().unwrap());
        for (time, action) in
            [(100, Action::Left), (200, Action::Left), (300, Action::Left), (400, Action::HardDrop)]
        {
            game.key(action, true, time);
            game.key(action, false, time + held_ms);
        }
        let replay = game.replay().encode().unwrap();
        assert!(support::text(&["verify", &replay]).contains(shown));
        let report = support::json(&["verify", &replay]);
        assert_eq!((&report["faults"], &report["finesseFaults"]), (&json!(2), &in_json));
    }
}

#[test]
fn a_game_that_was_imported_without_its_score_is_given_none() {
    let transcript = Some(Transcript::new(Vec::new()).unwrap());
    let text = support::text(&["verify", &one_drop(Setup { transcript, ..Setup::new(Mode::Ultra, 7) })]);
    assert!(text.contains("lines") && !text.contains("score") && !text.contains("level"), "{text}");
}
