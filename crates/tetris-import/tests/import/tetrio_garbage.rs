//! Garbage and attack in a TETR.IO match. The seed's dice would give the holes 4, 6, 3, 0, 2, 8 in turn.

use serde_json::{Value, json};
use tetris_core::modern::Spin;
use tetris_core::{Playback, Replay};

use crate::support::tetrio::{Script, season_1, season_2};
use crate::support::{first_game, last_rows, last_state, locks, merge};

/// The hole of each grey row, oldest first.
fn holes(replay: &Replay) -> Vec<usize> {
    last_rows(replay).iter().filter(|row| row.contains('X')).map(|row| row.find('.').unwrap()).collect()
}

/// The rows attacked with, sent, and still queued.
fn exchange(script: Script) -> (u32, u32, u32) {
    let state = last_state(&first_game(&script.file()));
    let modern = state.modern().unwrap();
    (modern.attack(), modern.sent(), modern.incoming())
}

/// A grey row rises, and the T is ready to turn into its hole at the wall.
fn before_a_mini(options: Value) -> Script {
    let risen = Script::new(options).garbage(json!({ "column": 0 })).tap("hold").keep("moveRight", 20).drop();
    risen.tap("hold").keep("moveLeft", 20).keep("softDrop", 75)
}

fn mini(script: Script, attack: u32) -> Script {
    script.tap("rotateCW").drop().totals(2, 1, attack)
}

#[test]
fn holes_come_from_the_seed_and_move_between_parcels() {
    let script = Script::new(json!({})).garbage(json!({ "amt": 2 })).garbage(json!({ "iid": 2, "amt": 3 }));
    let replay = first_game(&script.wait(20).drop().file());
    assert_eq!(holes(&replay), [4, 4, 0, 0, 0]);

    let mut playback = Playback::new(replay);
    playback.seek(100);
    let queued: Vec<_> = playback.state().modern().unwrap().batches().map(|it| (it.lines, it.hole)).collect();
    assert_eq!(queued, [(2, 4), (3, 0)]);
}

#[test]
fn messiness_decides_when_the_hole_moves() {
    let holes_with = |options| {
        let script = Script::new(options).garbage(json!({ "amt": 2 })).garbage(json!({ "iid": 2 }));
        holes(&first_game(&script.wait(20).drop().file()))
    };
    assert_eq!(holes_with(json!({ "messiness_change": 0 })), [4, 4, 4]);
    assert_eq!(holes_with(json!({ "messiness_inner": 1 })), [4, 3, 2]);
}

#[test]
fn rows_rise_only_once_confirmed_and_arrived_and_eight_at_a_time() {
    let queued = |script: Script| exchange(script.drop()).2;
    let sent = Script::new(json!({})).parcel("interaction", json!({ "amt": 45 })).wait(50);
    assert_eq!(queued(sent.clone()), 45);
    let confirmed = sent.parcel("interaction_confirm", json!({}));
    assert_eq!(queued(confirmed.clone().wait(19)), 45);
    assert_eq!(queued(confirmed.wait(20)), 37);
}

#[test]
fn a_queue_with_a_cap_loses_what_is_beyond_it() {
    assert_eq!(exchange(Script::new(json!({ "garbageabsolutecap": 6 })).garbage(json!({ "amt": 9 }))).2, 6);
}

#[test]
fn a_spin_is_paid_by_the_file_s_own_rules() {
    let mut spinless = season_2();
    spinless["spinbonuses"] = "none".into();
    for (options, spin, attack) in
        [(season_1(), Spin::Mini, 0), (season_2(), Spin::Mini, 1), (spinless, Spin::None, 0)]
    {
        let clear = locks(&first_game(&mini(before_a_mini(options), attack).file()))[1].clear;
        assert_eq!((clear.spin, clear.lines, clear.attack), (spin, 1, attack));
    }
}

#[test]
fn an_attack_cancels_twice_as_much_in_the_opening() {
    for (opening, left) in [(14, 3), (1, 4)] {
        let mut options = season_2();
        options["openerphase"] = opening.into();
        assert_eq!(
            exchange(mini(before_a_mini(options).garbage(json!({ "iid": 2, "amt": 5 })), 1)),
            (1, 0, left)
        );
    }
}

#[test]
fn attacks_that_cross_on_the_way_cancel() {
    for (passthrough, seen, queued) in [("zero", 0, 2), ("zero", 1, 3), ("limited", 0, 3)] {
        let mut options = season_2();
        options["passthrough"] = passthrough.into();
        let script = mini(before_a_mini(options), 1).garbage(json!({ "iid": 2, "amt": 3, "ackiid": seen }));
        assert_eq!(exchange(script), (1, 1, queued));
    }
}

#[test]
fn a_cancelled_parcel_moves_the_hole_only_since_may_2025() {
    let cancelled = mini(before_a_mini(season_2()).garbage(json!({ "iid": 2 })), 1);
    let mut file = cancelled.garbage(json!({ "iid": 3 })).wait(20).drop().file();
    for (date, hole) in [("2025-05-01T00:00:00.000Z", 6), ("2025-06-01T00:00:00.000Z", 0)] {
        file["ts"] = date.into();
        assert_eq!(holes(&first_game(&file)), [hole]);
    }
}

#[test]
fn a_message_that_is_sent_again_counts_once() {
    let message =
        |id| json!({ "id": id, "type": "interaction", "data": { "type": "garbage", "iid": id, "amt": 2 } });
    let script =
        [0, 1, 0, 1].into_iter().fold(Script::new(json!({})), |script, id| script.event("ige", message(id)));
    assert_eq!(exchange(script).2, 4);
}

#[test]
fn rows_may_roll_in_one_at_a_time_while_the_next_piece_is_in_play() {
    let let_in =
        Script::new(json!({ "garbageentry": "continuous" })).garbage(json!({ "amt": 3 })).wait(20).drop();
    for (frames, risen) in [(4, 0), (5, 1), (9, 1), (10, 2), (60, 3)] {
        let game = first_game(&let_in.clone().tap("hold").wait(frames - 2).file());
        assert_eq!(holes(&game), vec![4; risen], "after {frames} frames");
    }
}

#[test]
fn rows_that_are_rolling_in_can_be_cancelled() {
    let mut options = season_2();
    merge(&mut options, json!({ "garbageentry": "continuous", "garbageare": 200, "openerphase": 0 }));
    let let_in = Script::new(options)
        .garbage(json!({ "column": 0, "amt": 3 }))
        .tap("hold")
        .keep("moveRight", 20)
        .drop();
    let ready = let_in.tap("hold").wait(200).keep("moveLeft", 20).keep("softDrop", 75);
    assert_eq!(exchange(mini(ready, 1)), (1, 0, 1));
}
