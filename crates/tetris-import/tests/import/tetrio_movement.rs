//! TETR.IO's handling, gravity and locking. The first pieces are T, J and S.

use proptest::prelude::*;
use serde_json::{Value, json};
use tetris_core::Action;
use tetris_core::modern::Scoring;

use crate::support::stacker::Stacker;
use crate::support::tetrio::{PIECES, Script, season_1, season_2};
use crate::support::{first_game, last_rows, locks, seeded};

fn handling(fields: Value) -> Script {
    Script::new(json!({ "handling": fields }))
}

/// The column of each piece's origin, which is 4 as it appears.
fn columns(script: Script) -> Vec<i32> {
    locks(&first_game(&script.file())).iter().map(|lock| lock.piece.x).collect()
}

fn times(script: Script) -> Vec<u32> {
    locks(&first_game(&script.file())).iter().map(|lock| lock.time).collect()
}

#[test]
fn a_held_key_repeats_after_its_delay() {
    for (arr, frames, column) in [(2.0, 9, 5), (2.0, 10, 6), (2.0, 12, 7), (0.5, 11, 8), (0.0, 10, 8)] {
        let script = handling(json!({ "das": 10, "arr": arr })).keep("moveRight", frames).drop();
        assert_eq!(columns(script), [column], "arr {arr}, held for {frames}");
    }
}

#[test]
fn a_fraction_of_a_frame_counts() {
    for (subframe, column) in [(0.1, 5), (0.3, 8)] {
        let held = handling(json!({ "das": 7.2, "arr": 0 })).down("moveRight").wait(7);
        let script = held.event("keyup", json!({ "key": "moveRight", "subframe": subframe })).wait(1).drop();
        assert_eq!(columns(script), [column]);
    }
}

#[test]
fn a_key_held_through_the_countdown_is_charged() {
    let pressed = json!({ "key": "moveLeft", "subframe": 0, "hoisted": true });
    assert_eq!(columns(handling(json!({ "arr": 0 })).event("keydown", pressed).wait(1).drop()), [1]);
}

#[test]
fn a_charge_carries_to_the_next_piece_unless_it_is_cut() {
    for (dcd, second) in [(0, 1), (5, 4)] {
        let script =
            handling(json!({ "arr": 0, "dcd": dcd })).down("moveLeft").wait(12).drop().wait(2).drop();
        assert_eq!(columns(script), [1, second]);
    }
}

#[test]
fn the_other_key_takes_over_with_its_charge_unless_that_is_cancelled() {
    for (cancel, column) in [(false, 1), (true, 2)] {
        let held = handling(json!({ "arr": 0, "cancel": cancel })).down("moveLeft").wait(12);
        assert_eq!(columns(held.tap("moveRight").drop()), [column]);
    }
}

#[test]
fn a_room_may_impose_its_handling() {
    let options =
        json!({ "handling": { "das": 1, "arr": 0 }, "room_handling": true, "room_handling_das": 20 });
    assert_eq!(columns(Script::new(options).keep("moveLeft", 15).drop()), [3]);
}

#[test]
fn a_resting_piece_locks_after_half_a_second_and_a_move_restarts_that() {
    let resting = || handling(json!({ "sdf": 41 })).down("softDrop").totals(1, 0, 0);
    assert_eq!(times(resting().wait(40)), [517]);
    assert_eq!(times(resting().wait(20).tap("moveLeft").wait(40)), [850]);
}

#[test]
fn the_fifteenth_move_on_the_floor_locks_the_piece() {
    let resting = handling(json!({ "sdf": 41 })).keep("softDrop", 1);
    let script = ["moveLeft", "moveRight"].into_iter().cycle().take(15).fold(resting, Script::tap);
    assert_eq!(times(script.totals(1, 0, 0)), [267]);
}

#[test]
fn a_hard_drop_just_after_a_piece_locked_by_itself_is_ignored() {
    for (safelock, pieces) in [(true, 1), (false, 2)] {
        let script =
            handling(json!({ "sdf": 41, "safelock": safelock })).keep("softDrop", 33).tap("hardDrop");
        assert_eq!(times(script.totals(pieces, 0, 0)).len() as u32, pieces);
    }
}

#[test]
fn gravity_grows_after_its_margin() {
    let first_lock = |options| times(Script::new(options).wait(1100).totals(1, 0, 0))[0];
    let steady = first_lock(json!({}));
    assert!((17_000..17_500).contains(&steady), "{steady}");
    assert_eq!(first_lock(json!({ "gincrease": 0.0035, "gmargin": 7200 })), steady);
    assert!(first_lock(json!({ "gincrease": 0.001, "gmargin": 0 })) < steady - 2000);
}

#[test]
fn held_keys_may_act_on_a_new_piece() {
    let turned = handling(json!({ "irs": "hold" })).down("rotate180").drop().drop();
    assert_eq!(locks(&first_game(&turned.file()))[1].piece.orientation(), 2);
    let held = handling(json!({ "ihs": "hold" })).down("hold").drop().drop();
    let kinds: String =
        locks(&first_game(&held.file())).iter().map(|lock| lock.piece.kind().letter()).collect();
    assert_eq!(kinds, "JT");
}

#[test]
fn a_piece_dropped_in_the_first_instant_is_still_seen() {
    assert_eq!(times(Script::new(json!({})).drop()), [1]);
}

proptest! {
    #![proptest_config(seeded(40))]

    /// Taps in the open air do the same in both games.
    #[test]
    fn a_game_of_taps_comes_out_as_ours_does(
        whims in prop::collection::vec((0..14, 0..4usize, -5..=5), 1..50),
        is_season_2: bool,
    ) {
        let (scoring, options) = if is_season_2 { (Scoring::LEAGUE, season_2()) } else { (Scoring::SEASON_1, season_1()) };
        let mut stacker = Stacker::new(PIECES, &[], scoring);
        for (whim, turns, columns) in whims {
            match whim {
                _ if stacker.game.state().board().stack_height() > 12 => break,
                0 => stacker.place(turns, columns),
                1 | 2 => stacker.tap(Action::Hold),
                _ => stacker.place_well(),
            }
        }
        let replay = first_game(&Script::of(&stacker, options).file());
        prop_assert_eq!(replay.config().setup().scoring, scoring);
        prop_assert_eq!(last_rows(&replay), stacker.game.state().board().rows());
    }
}

#[test]
fn before_version_17_a_step_sideways_does_not_set_off_an_instant_soft_drop() {
    for (version, column) in [(16, 1), (17, 4)] {
        let options = json!({ "version": version, "handling": { "das": 3, "arr": 0, "sdf": 41 } });
        // The J passes over the T at the left wall, unless its first step puts it on the floor.
        let script = Script::new(options).keep("moveLeft", 5).drop().keep("moveRight", 5).down("softDrop");
        let script = script.down("moveLeft").up("softDrop").wait(5).drop();
        assert_eq!(columns(script), [1, column], "version {version}");
    }
}
