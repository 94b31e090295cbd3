//! An imported game's own score, level and time.

use serde_json::{Value, json};
use tetris_core::modern::Scoring;
use tetris_core::{Action, Game, Playback, Replay, Setup};

use crate::support::jstris::{self, FALL, HARD_DROP, SLIDE_LEFT, SOFT_DROP, TURN_RIGHT, Tape};
use crate::support::stacker::Stacker;
use crate::support::tetrio::{PIECES, Script};
use crate::support::{first_game, last_state, locks};

/// The score after each piece.
fn scores(replay: &Replay) -> Vec<u64> {
    let mut playback = Playback::new(replay.clone());
    std::iter::from_fn(|| playback.next_lock().then(|| playback.state().score())).collect()
}

fn blitz() -> Value {
    json!({ "objective_type": "timed", "objective_time": 120_000, "levels": true, "levelspeed": 0.42 })
}

#[test]
fn tetrio_pays_for_each_row_of_a_drop_and_not_for_gravity() {
    let script = || Script::new(json!({ "handling": { "sdf": 41 } }));
    for (script, score) in
        [(script(), 2 * 21), (script().keep("softDrop", 1), 21), (script().wait(60), 2 * 19)]
    {
        assert_eq!(scores(&first_game(&script.drop().file())), [score]);
    }
}

#[test]
fn before_version_19_a_piece_may_reach_a_row_a_frame_late() {
    for (version, rows) in [(18, 20), (19, 19)] {
        let script = Script::new(json!({ "version": version })).keep("softDrop", 1).wait(37).drop();
        assert_eq!(scores(&first_game(&script.file())), [1 + 2 * rows], "version {version}");
    }
}

#[test]
fn a_blitz_scores_each_clear_at_the_level_that_it_reaches() {
    let stacker = Stacker::new(PIECES, &[], Scoring::STANDARD).until_lines(16);
    let [plain, levelled] = [json!({ "g": 0 }), blitz()].map(|mut options| {
        // This keeps gravity at a row a second, whatever the level.
        options["levelgbase"] = 1.into();
        options["levelgspeed"] = 0.into();
        first_game(&Script::of(&stacker, options).solo("topout"))
    });
    let (mut playback, mut lines) = (Playback::new(levelled.clone()), 0);
    let mut for_levels = 0;
    for lock in locks(&levelled) {
        lines += lock.clear.lines;
        let level = 1 + [3, 8, 15, 24].iter().filter(|&&needed| needed <= lines).count() as u32;
        assert!(playback.next_lock());
        assert_eq!(playback.state().level(), level);
        for_levels += u64::from(lock.clear.points * (level - 1));
    }
    assert_eq!((last_state(&plain).level(), playback.state().level()), (1, 4));
    // In the Blitz, a piece that takes a few keys has fallen a row by itself.
    let lost_to_gravity = last_state(&plain).score() + for_levels - playback.state().score();
    assert!(lost_to_gravity <= 2 * u64::from(playback.state().pieces()), "{lost_to_gravity}");
}

#[test]
fn a_solo_game_may_begin_at_a_higher_level() {
    let options = json!({ "levels": true, "startinglevel": 5, "levelstatic": true, "levelstaticspeed": 2 });
    let game = first_game(&Script::new(options).drop().solo("topout"));
    let table = game.config().setup().points.clone().unwrap();
    assert_eq!((last_state(&game).level(), table.level(1), table.level(2)), (5, 5, 6));
}

#[test]
fn a_game_whose_score_alone_differs_opens_and_ends_on_the_stored_score() {
    for (stored, expected) in [(80, [42, 80]), (90, [42, 90]), (30, [30, 30])] {
        let mut file = Script::new(json!({})).drop().drop().solo("winner");
        file["replay"]["results"]["stats"]["score"] = stored.into();
        assert_eq!(scores(&first_game(&file)), expected);
    }
}

#[test]
fn a_solo_game_s_clock_counts_the_frame_that_is_under_way() {
    let script = Script::new(json!({})).wait(59).drop();
    let times = |file| locks(&first_game(&file)).iter().map(|lock| lock.time).collect::<Vec<_>>();
    assert_eq!((times(script.solo("clear")), times(script.file())), (vec![1000], vec![983]));
    let older = json!({ "data": script.older_game("clear", &["....T.....", "...TTT...."]) });
    assert_eq!(times(older), [1000]);
}

#[test]
fn a_game_is_as_long_as_its_file_says_if_its_events_bear_that_out() {
    for (stored, time) in [(1008.33, 1008), (990.0, 990), (60_000.0, 1017)] {
        let mut file = Script::new(json!({})).wait(59).drop().solo("clear");
        file["replay"]["results"]["stats"]["finaltime"] = stored.into();
        assert_eq!(last_state(&first_game(&file)).time(), time);
    }
}

#[test]
fn a_timed_game_lasts_just_its_time() {
    let mut file = Script::new(json!({ "objective_type": "timed", "objective_time": 2000 }))
        .wait(120)
        .drop()
        .solo("clear");
    file["replay"]["results"]["stats"]["finaltime"] = 2016.67.into();
    let tape =
        (0..30).fold(Tape::default(), |tape, _| tape.wait(3900).acts(&[SLIDE_LEFT])).acts(&[HARD_DROP]);
    for (file, time) in [(file, 2000), (tape.file(json!({})), 120_000)] {
        let state = last_state(&first_game(&file));
        assert_eq!((state.time(), state.pieces()), (time, 1));
    }
}

#[test]
fn jstris_pays_for_drops_and_spins() {
    let mini =
        Tape::default().garbage(1, 0).acts(&[SLIDE_LEFT, SOFT_DROP, FALL, SOFT_DROP, TURN_RIGHT, HARD_DROP]);
    assert_eq!(scores(&first_game(&mini.file(json!({})))), [18 + 200]);
    let fallen = Tape::default().acts(&[FALL, FALL, HARD_DROP]);
    assert_eq!(scores(&first_game(&fallen.file(json!({})))), [2 * 17]);
}

#[test]
fn the_same_keys_in_a_race_score_what_the_jstris_game_did() {
    let stacker = Stacker::new(jstris::PIECES, &[], Scoring::STANDARD).until_lines(12);
    let imported = first_game(&Tape::default().keys(&stacker.keys).file(json!({})));
    let mut race =
        Game::new(Setup { transcript: None, ..imported.config().setup().clone() }.validate().unwrap());
    stacker.keys.iter().for_each(|&key| race.tap(key, 0));
    assert_eq!(race.state().score(), last_state(&imported).score());
}

#[test]
fn a_perfect_clear_in_a_race_is_paid_as_in_the_game_that_is_raced() {
    let files =
        [Script::new(blitz()).drop().solo("topout"), Tape::default().acts(&[HARD_DROP]).file(json!({}))];
    for (file, perfect) in files.into_iter().zip([3500, 3000]) {
        let (queue, board) = ("I".to_owned(), vec!["XXX....XXX".to_owned()]);
        let setup = Setup { transcript: None, queue, board, ..first_game(&file).config().setup().clone() };
        let mut race = Game::new(setup.validate().unwrap());
        race.tap(Action::HardDrop, 0);
        assert_eq!(race.state().score(), 2 * 19 + 100 + perfect);
    }
}
