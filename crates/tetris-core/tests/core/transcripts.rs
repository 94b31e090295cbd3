//! Games kept as what came of their keys, and whole matches.

use proptest::prelude::*;
use tetris_core::modern::{Scoring, Tetromino};
use tetris_core::{
    Action, Config, Fault, Game, MatchRecord, Mode, Ms, Phase, Playback, RecordedLock, TranscriptEvent,
};
use tetris_core::{Player, Replay, Round, Setup, Transcript, TranscriptStep};

use crate::support;

fn transcribed(setup: Setup, steps: Vec<(Ms, TranscriptEvent)>, end: Ms) -> Replay {
    let transcript = Some(
        Transcript::new(steps.into_iter().map(|(time, event)| TranscriptStep { time, event }).collect())
            .unwrap(),
    );
    let mut game = Game::new(Setup { scoring: Scoring::SEASON_1, transcript, ..setup }.validate().unwrap());
    game.tick(end);
    game.replay().clone()
}

fn lock(piece: Tetromino, x: i32, y: i32) -> RecordedLock {
    RecordedLock::new(&piece.piece(0, x, y))
}

/// An O, a hold, garbage of which some is cancelled and some rises, and two more pieces.
fn example() -> Replay {
    let mut second = lock(Tetromino::I, 4, 0);
    (second.attack, second.sent, second.cancelled, second.risen) = (3, 2, 1, vec![9, 9]);
    let steps = vec![
        (1000, TranscriptEvent::Lock(lock(Tetromino::O, 0, 0))),
        (1200, TranscriptEvent::Hold),
        (1300, TranscriptEvent::Receive { lines: 4, hole: 9 }),
        (60_000, TranscriptEvent::Lock(second)),
        (61_000, TranscriptEvent::Lock(lock(Tetromino::J, 8, 2))),
        (62_000, TranscriptEvent::End(Phase::Over)),
    ];
    transcribed(Setup { queue: "OTIJLSZ TJLSZIO".into(), ..Setup::new(Mode::Versus, 1) }, steps, 70_000)
}

fn at(replay: &Replay, time: Ms) -> Playback {
    let mut playback = Playback::new(replay.clone());
    playback.seek(time);
    playback
}

#[test]
fn a_transcript_gives_the_boards_and_the_totals_with_no_gravity() {
    let replay = Replay::decode(&example().encode().unwrap()).unwrap();
    assert_eq!(replay, example());
    assert_eq!(at(&replay, 59_999).state().pieces(), 1);
    let playback = at(&replay, 70_000);
    let (state, modern) = (playback.state(), playback.state().modern().unwrap());
    assert_eq!(state.board().rows(), ["OO.....J..", "OO.IIIIJJJ", "XXXXXXXXX.", "XXXXXXXXX."]);
    assert_eq!((state.phase(), state.time()), (Phase::Over, 62_000));
    assert_eq!((modern.attack(), modern.sent(), modern.incoming()), (3, 2, 1));
    assert_eq!(modern.hold().unwrap().kind().letter(), 'T');
}

#[test]
fn its_queue_is_known_to_be_bags() {
    let letters = |time| at(&example(), time).state().bag().map(Tetromino::letter).collect::<String>();
    assert_eq!([letters(0), letters(1000), letters(1200)], ["Z", "TJLSZIO", "JLSZIO"]);
}

#[test]
fn it_takes_no_keys_until_it_is_taken_over_and_then_plays_by_our_rules() {
    let mut following = Game::new(example().config().clone());
    following.tap(Action::HardDrop, 10);
    assert_eq!((following.state().pieces(), following.replay().inputs().len()), (0, 0));

    for mut game in [at(&example(), 30_000).take_over(), example().game_at(30_000)] {
        game.tick(32_000);
        assert_eq!(game.state().piece().unwrap().y, 17);
        game.tap(Action::HardDrop, 32_000);
        game.tick(61_500);
        assert_eq!(game.state().board().grey_rows(), 4);
        let again = Replay::decode(&game.replay().encode().unwrap()).unwrap();
        assert_eq!(again.game_at(61_500).state(), game.state());
    }
}

#[test]
fn a_piece_appears_above_a_high_stack_and_a_lock_that_does_not_fit_loses() {
    let setup =
        Setup { board: vec!["...XXXX...".into(); 23], queue: "OO".into(), ..Setup::new(Mode::Versus, 1) };
    let replay = transcribed(
        setup,
        vec![
            (500, TranscriptEvent::Lock(lock(Tetromino::O, 0, 0))),
            (900, TranscriptEvent::Lock(lock(Tetromino::O, 0, 1))),
        ],
        1000,
    );
    assert_eq!(at(&replay, 0).state().piece().unwrap().lowest_row(), 23);
    let state = at(&replay, 1000).state().clone();
    assert_eq!((state.pieces(), state.phase()), (1, Phase::Over));
}

#[test]
fn steps_that_cannot_be_are_refused() {
    let mut bad_hole = lock(Tetromino::O, 0, 0);
    bad_hole.risen.push(10);
    let step = |time, event| TranscriptStep { time, event };
    for steps in [
        vec![step(2, TranscriptEvent::Hold), step(1, TranscriptEvent::Hold)],
        vec![step(1, TranscriptEvent::End(Phase::Over)), step(1, TranscriptEvent::Hold)],
        vec![step(1, TranscriptEvent::Receive { lines: 0, hole: 0 })],
        vec![step(1, TranscriptEvent::Lock(lock(Tetromino::O, 50, 0)))],
        vec![step(1, TranscriptEvent::Lock(bad_hole))],
    ] {
        assert_eq!(Transcript::new(steps).unwrap_err().fault, Fault::ImpossibleStep);
    }
}

fn example_match() -> MatchRecord {
    let ours = Replay::new(Setup::new(Mode::Versus, 2).validate().unwrap());
    let rounds = vec![Round::new(Vec::new(), Some(0)), Round::new(vec![example(), ours], Some(1))];
    MatchRecord::new(vec![Player::named(" <b>方块\u{202e}\n"), Player::bot(3)], rounds).unwrap()
}

#[test]
fn a_match_survives_a_link_and_a_message() {
    let (record, code) = (example_match(), example_match().encode().unwrap());
    assert_eq!((record.players()[0].name.as_str(), record.wins()), ("<b>方块", vec![1, 1]));
    let wrapped = format!("{}\r\n {}", &code[..30], &code[30..]);
    for text in [
        format!("https://example.org/?lang=zh#m={code}"),
        format!("gg! \"{code}\" see round 2"),
        format!("```text\n{code}\n```"),
        wrapped,
    ] {
        assert_eq!(MatchRecord::decode(&text).unwrap(), record);
    }
    let fault = |text: &str| MatchRecord::decode(text).unwrap_err().fault;
    assert_eq!(fault(&code[..code.len() - 9]), Fault::ReplayCutShort);
    assert_eq!(fault(&code.replacen("fm1", "fm3", 1)), Fault::ReplayTooNew);
    assert_eq!(fault(&example().encode().unwrap()), Fault::NotAReplay);
}

#[test]
fn a_match_needs_a_game_for_each_player_and_a_winner_among_them() {
    let two = || vec![Player::default(); 2];
    for rounds in [
        vec![],
        vec![Round::new(Vec::new(), None)],
        vec![Round::new(vec![example()], None)],
        vec![Round::new(vec![example(); 2], Some(2))],
    ] {
        assert!(MatchRecord::new(two(), rounds).is_err());
    }
}

#[test]
fn samples_of_the_second_format_and_of_a_match_play_as_they_always_have() {
    let samples: serde_json::Value = include_str!("../samples/replays-2.json").parse().unwrap();
    assert_eq!(MatchRecord::decode(samples["match"].as_str().unwrap()).unwrap(), example_match());
    assert_eq!(example_match().encode().unwrap(), samples["match"]);
    let games = samples["games"].as_array().unwrap();
    assert!(games.len() >= 3);
    for sample in games {
        let replay = Replay::decode(sample["replay"].as_str().unwrap()).unwrap();
        assert_eq!(replay.encode().unwrap(), sample["replay"]);
        let played = serde_json::json!(at(&replay, replay.end()).state().snapshot());
        for (field, value) in sample["state"].as_object().unwrap() {
            assert_eq!(&played[field], value, "{field}");
        }
    }
}

fn with_options(setup: &Setup, streak: u32) -> Config {
    Setup { scoring: Scoring::LEAGUE, streak, rate: Some(60 + streak), ..setup.clone() }.validate().unwrap()
}

proptest! {
    #![proptest_config(support::seeded(200))]

    #[test]
    fn a_game_with_options_is_its_replay(
        setup in support::setups(),
        mode in prop::sample::select(&[Mode::Versus, Mode::Practice, Mode::Dig][..]),
        streak in 0..9u32,
        script in support::scripts(),
    ) {
        let board = vec!["XXXX..XXXX".into(); 6];
        let mut game = Game::new(with_options(&Setup { mode, goal: None, board, queue: "OO".into(), ..setup }, streak));
        let mut time = 0;
        for (wait, step) in script {
            time += wait;
            support::apply(&mut game, step, time);
        }
        let replay = Replay::decode(&game.replay().encode().unwrap()).unwrap();
        prop_assert_eq!(replay.game_at(replay.end()).state().clone(), game.state().clone());
    }
}

#[test]
fn a_sample_of_a_capture_with_an_unread_part_plays_as_it_always_has() {
    let code = include_str!("../samples/capture-2.txt").trim();
    let replay = Replay::decode(code).unwrap();
    let end = at(&replay, replay.end());
    assert_eq!(
        (replay.encode().unwrap().as_str(), replay.config().unread_parts(), replay.config().setup().lines),
        (code, 1, Some(4))
    );
    assert_eq!((end.state().pieces(), end.state().lines(), end.state().score()), (28, 16, 72346));
    assert_eq!(
        end.state().board().rows(),
        [
            "...Z.SS...",
            "..ZZSSL...",
            "OOZTTTLLL.",
            "OOOOT.LLL.",
            "OOOOSSSSL.",
            "XXXXXXXXT.",
            "XXXXXXXXT.",
            "XXXXXXXXX.",
            "XXXXXXXXX.",
            "XXXXXXXXX."
        ]
    );
}
