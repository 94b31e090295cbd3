//! The bot under scorings other than the standard one.

use tetris_bot::{Evaluation, Level, Position, Search, Weights};
use tetris_core::modern::{Scoring, Spin, Tetromino};
use tetris_core::{Mode, Setup};

use crate::support::{play, setup, start, tap_all};

/// Only what the moves earn.
const SUM: Weights =
    Weights { lines: [0; 5], attack: 1, discount: 1024, evaluation: Evaluation::Nothing, ..Weights::VERSUS };

#[test]
fn a_position_scores_each_move_as_the_game_does() {
    for (scoring, time) in [(Scoring::LEAGUE, 0), (Scoring::LEAGUE, 300_000), (Scoring::SEASON_1, 200_000)] {
        let mut game = start(&Setup::new(Mode::Practice, 3), scoring, 6);
        game.tick(time);
        let mut other_spins = 0;
        for piece in 0..120 {
            if piece % 6 == 0 {
                game.receive(if piece < 14 { 4 } else { 2 }, piece % 10, time).unwrap();
            }
            // A short wait lets the garbage rise, and leaves the multiplier to be read again.
            game.tick(game.state().time() + 400 * u32::from(piece > 14));
            let (mut position, taps) =
                (Position::of(game.state()).unwrap(), Level::ALL[4].plan(game.state(), 0));
            let placement = tap_all(&mut game, &taps);
            let (clear, modern) = (position.play(placement).unwrap(), game.state().modern().unwrap());
            assert_eq!((clear, position.chain), (game.state().last_lock().unwrap().clear, modern.chain()));
            assert!(clear.lines == 0 || position.incoming == modern.incoming(), "piece {piece}");
            other_spins += u32::from(placement.piece() != Tetromino::T && clear.spin == Spin::Mini);
        }
        assert_eq!(other_spins > 0, scoring == Scoring::LEAGUE);
    }
}

#[test]
fn a_line_earns_what_the_game_pays_for_it() {
    // No O makes a hard clear, so no streak is left at the end to be valued.
    let setup = setup(Mode::Practice, &["XXXXXXXX.."; 9], "OOOOOOOO");
    let earned = [Scoring::STANDARD, Scoring::LEAGUE, Scoring::SEASON_1].map(|scoring| {
        let mut game = start(&setup, scoring, 9);
        let position = Position::of(game.state()).unwrap();
        let line = Search::new(&position, &SUM).think(5000).best().unwrap();
        line.placements.into_iter().for_each(|placement| play(&mut game, placement));
        assert_eq!(line.value as u32, game.state().modern().unwrap().attack());
        line.value
    });
    assert!(earned[1] >= earned[2] + 8, "the surge is missing from {earned:?}");
}

#[test]
fn a_surge_is_spent_to_survive() {
    let board = [&["XXXXXXXX.."][..], &["X.XXXXXXXX", "XX.XXXXXXX"].repeat(7)].concat();
    let mut game = start(&setup(Mode::Versus, &board, "OOOOOOO"), Scoring::LEAGUE, 10);
    game.receive(8, 0, 0).unwrap();
    game.tick(400);
    let taps = Level::ALL[6].plan(game.state(), 0);
    tap_all(&mut game, &taps);
    assert_eq!((game.state().modern().unwrap().attack(), game.state().modern().unwrap().incoming()), (9, 0));
}

#[test]
fn each_level_attacks_faster_than_the_one_before() {
    let rates = Level::ALL.map(|mut level| {
        level.nodes = level.nodes.min(2000);
        // Without overtime, which the slow levels would get far into.
        let mut scoring = Scoring::LEAGUE;
        scoring.overtime = None;
        let mut game = start(&Setup::new(Mode::Versus, 4), scoring, 0);
        for piece in 1..=200 {
            game.tick(piece * level.pace);
            let taps = level.plan(game.state(), 5);
            tap_all(&mut game, &taps);
        }
        game.state().modern().unwrap().attack() * 60_000 / game.state().time()
    });
    assert!(rates.is_sorted_by(|a, b| a < b), "{rates:?} lines a minute");
    assert!(rates[0] < 5 && rates[7] > 150, "{rates:?} lines a minute");
}
