//! Another game's score: the points of its transcript's steps, and its table for whoever plays on.

use tetris_core::modern::{PointTable, Tetromino};
use tetris_core::{
    Action, Departure, Fault, Game, Mode, Phase, Playback, RecordedLock, Replay, Setup, State,
};
use tetris_core::{Transcript, TranscriptEvent, TranscriptStep};

/// A single scores 10, and the game begins at level 2 and rises with each of its first two lines.
fn table() -> PointTable {
    PointTable { clears: [[0, 10, 30, 50, 80]; 3], perfect: 7000, levels: vec![0, 1, 1] }
}

/// An Ultra in which each of three I's clears a line, and the last of them the board.
fn setup() -> Setup {
    let board = vec!["XXX....XXX".into(); 3];
    Setup { queue: "III".into(), board, points: Some(table()), ..Setup::new(Mode::Ultra, 1) }
}

fn transcript() -> Transcript {
    let lock = TranscriptEvent::Lock(RecordedLock::new(&Tetromino::I.piece(0, 4, 0)));
    let events = [(1000, lock.clone()), (2000, lock), (3000, TranscriptEvent::End(Phase::Done))];
    Transcript::new(events.map(|(time, event)| TranscriptStep { time, event }).into()).unwrap()
}

fn imported() -> Replay {
    let transcript = Some(transcript().with_points(vec![111, 222, 5]).unwrap());
    let mut game = Game::new(Setup { transcript, ..setup() }.validate().unwrap());
    game.tick(3000);
    game.replay().clone()
}

fn figures(state: &State) -> (u64, u32) {
    (state.score(), state.level())
}

#[test]
fn a_table_gives_the_points_and_the_levels_in_any_modern_mode() {
    for mode in [Mode::Ultra, Mode::Marathon] {
        let mut game = Game::new(Setup { mode, ..setup() }.validate().unwrap());
        assert_eq!(figures(game.state()), (0, 2));
        let mut score = 0;
        for (points, level) in [(10, 3), (10 + 50, 4), (10 + 100 + 7000, 4)] {
            game.tap(Action::HardDrop, 0);
            score += 2 * 19 + points * u64::from(level);
            assert_eq!(figures(game.state()), (score, level));
        }
        assert_eq!(&Replay::decode(&game.replay().encode().unwrap()).unwrap(), game.replay());
    }
    assert_eq!(
        Setup { points: Some(table()), ..Setup::new(Mode::Classic, 1) }.validate().unwrap().setup().points,
        None
    );
}

#[test]
fn a_game_with_a_table_sets_no_record() {
    let config = Setup { points: Some(table()), ..Setup::new(Mode::Ultra, 1) }.validate().unwrap();
    assert_eq!(config.departures(), [Departure::Points]);
    assert!(Departure::Points.is_head_start());
}

#[test]
fn whoever_takes_over_keeps_the_score_and_is_scored_by_the_table() {
    let mut playback = Playback::new(imported());
    playback.seek_piece(1);
    let mut game = playback.take_over();
    assert!(game.state().config().has_score());
    game.tap(Action::HardDrop, 1000);
    assert_eq!(figures(game.state()), (111 + 2 * 19 + (10 + 50) * 4, 4));
    assert_eq!(Replay::decode(&game.replay().encode().unwrap()).unwrap().game_at(1000).state(), game.state());
}

#[test]
fn points_are_one_for_each_step_and_within_limits() {
    assert!(!transcript().has_score());
    for points in [vec![1, 2], vec![1, 2, 3, 4], vec![1, 2, u32::MAX]] {
        assert_eq!(transcript().with_points(points).unwrap_err().fault, Fault::ImpossibleStep);
    }
    let points = Some(PointTable { levels: vec![1; PointTable::MAX_LEVELS + 1], ..table() });
    assert_eq!(Setup { points, ..setup() }.validate().unwrap_err().fault, Fault::OutOfRange);
}

#[test]
fn the_sample_has_its_own_score_and_level_at_every_moment() {
    let sample = include_str!("../samples/points-2.txt").trim();
    assert_eq!(imported().encode().unwrap(), sample);
    let mut playback = Playback::new(Replay::decode(sample).unwrap());
    for (time, expected) in [(3000, (338, 4)), (999, (0, 2)), (1000, (111, 3)), (2999, (333, 4))] {
        playback.seek(time);
        assert_eq!(figures(playback.state()), expected, "at {time}");
    }
}
