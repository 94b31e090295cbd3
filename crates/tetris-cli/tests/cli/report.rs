//! `fangkuai report`.

use serde_json::{Value, json};
use tetris_core::{Action, Game, MatchRecord, Mode, Player, Round, Setup};

use crate::import::seat;
use crate::support;

fn report(file: &str, options: &[&str]) -> String {
    let output = support::run(&[&["report", "-"], options].concat(), file.as_bytes());
    assert_eq!(output.status.code(), Some(0));
    String::from_utf8(output.stdout).unwrap()
}

/// Bo piles up until he has lost, while Ann stands still.
fn own_match() -> String {
    let [mut ann, mut bo] = [(); 2].map(|()| Game::new(Setup::new(Mode::Versus, 1).validate().unwrap()));
    (1..30).for_each(|piece| bo.tap(Action::HardDrop, 300 * piece));
    ann.tick(bo.state().time());
    let round = Round::new(vec![ann.replay().clone(), bo.replay().clone()], Some(0));
    MatchRecord::new(vec![Player::named("Ann"), Player::named("Bo")], vec![round]).unwrap().encode().unwrap()
}

#[test]
fn seats_and_winners_are_in_the_order_of_the_file() {
    let (ann, bo) = (|pieces| seat("ann", true, pieces), || seat("bo", false, 2));
    let file = json!({ "replay": { "rounds": [[ann(2), bo()], [bo(), ann(2)], [bo(), ann(9)]] } });
    let rounds: Vec<Value> = serde_json::from_str(&report(&file.to_string(), &["--json"])).unwrap();
    let brief = |round: &Value| {
        json!([
            round["round"],
            round["winner"],
            round["seats"][0]["name"],
            round["seats"][0]["pieces"],
            round["ending"]
        ])
    };
    assert_eq!(
        Value::from_iter(rounds.iter().map(brief)),
        json!([[0, 0, "ann", 2, "abandoned"], [1, 1, "bo", 2, "abandoned"], [2, 1, "bo", null, "leftOut"]])
    );
    assert_eq!(
        (&rounds[0]["chances"][0], &rounds[2]["chances"], &rounds[2]["lacks"]),
        (&json!([0, 0.5]), &json!([]), &json!("leftOut"))
    );
}

#[test]
fn a_lost_round_has_a_cause_and_ends_in_certainty() {
    let round =
        serde_json::from_str::<Value>(&report(&own_match(), &["--json", "--accuracy"])).unwrap()[0].take();
    assert_eq!(
        (&round["cause"]["seat"], &round["chances"].as_array().unwrap().last().unwrap()[1]),
        (&json!(1), &json!(1.0))
    );
    assert!(round["seats"][1]["accuracy"].as_f64().unwrap() < 60.0, "{round}");
    let text = report(&own_match(), &[]);
    assert!(
        text.contains("Round 1: won by Ann") && text.contains(round["cause"]["text"].as_str().unwrap()),
        "{text}"
    );
}

#[test]
fn what_is_no_match_is_refused() {
    support::assert_refused(&["report", "Cargo.toml"], "replay");
}
