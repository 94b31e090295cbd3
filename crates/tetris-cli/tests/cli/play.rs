//! `fangkuai play`.

use serde_json::Value;

use crate::support;

/// Has the engine play, and returns what `verify` says of its replay.
fn played(flags: &str) -> Value {
    let arguments: Vec<_> = ["play", "--nodes", "1000"].into_iter().chain(flags.split(' ')).collect();
    support::json(&["verify", support::json(&arguments)["replay"].as_str().unwrap()])
}

#[test]
fn it_reaches_each_modes_goal() {
    for flags in [
        "--mode sprint",
        "--mode dig --goal 10",
        "--mode classic --level 29 --taps 30 --goal 20",
        "--mode classic --level 18 --taps das --reaction 350 --goal 20",
        "--mode ultra --goal 10000",
        "--mode marathon --level 20 --goal 30",
    ] {
        assert_eq!(played(flags)["phase"], "done", "{flags}");
    }
    assert!(played("--mode sprint --seed 3")["pieces"].as_u64().unwrap() <= 104);
}

#[test]
fn a_game_with_no_end_is_stopped() {
    for (flags, least) in [
        ("--mode zen", 150),
        ("--mode original --stop 30", 30),
        ("--mode pivot", 150),
        ("--mode classic --stop 8", 8),
        ("--mode marathon --goal 0 --stop 8", 8),
        ("--mode practice --scoring league --stop 8", 8),
    ] {
        let end = played(flags);
        assert!(
            (least..least + 4).contains(&end["lines"].as_u64().unwrap()) && end["phase"] == "playing",
            "{flags}: {end}"
        );
    }
}

#[test]
fn a_seed_repeats_its_game() {
    let replay =
        |seed| support::json(&["play", "--mode", "dig", "--goal", "3", "--nodes", "40000", "--seed", seed]);
    assert!(replay("1") == replay("1") && replay("1") != replay("2"));
}

#[test]
fn what_it_cannot_play_is_refused() {
    support::assert_refused(&["play", "--mode", "pivot", "--taps", "12"], "pivot takes no --taps");
    support::assert_refused(&["play", "--mode", "classic", "--taps", "31"], "30");
    support::assert_refused(&["play", "--mode", "classic", "--level", "30"], "29");
    support::assert_refused(&["play", "--mode", "zen", "--goal", "5"], "zen takes no --goal");
    support::assert_refused(&["play", "--mode", "sprint", "--goal", "0"], "goal");
}
