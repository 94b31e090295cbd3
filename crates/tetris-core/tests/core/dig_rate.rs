//! Dig, with its rows arriving at a rate.

use tetris_core::{Action, Departure, Fault, Game, Mode, Phase, Setup};

fn dig(goal: u32, rate: u32, seed: u32) -> Game {
    let setup = Setup { goal: Some(goal), queue: "I".into(), ..Setup::new(Mode::Dig, seed) };
    Game::new(Setup { rate: Some(rate), ..setup }.validate().unwrap())
}

fn rows(game: &Game) -> (u32, u32) {
    (game.state().board().grey_rows(), game.state().modern().unwrap().incoming())
}

#[test]
fn rows_queue_at_the_rate_and_rise_as_garbage_does() {
    let mut game = dig(100, 40, 1);
    assert_eq!(rows(&game), (5, 0));
    game.tick(4499);
    assert_eq!(rows(&game), (5, 2));
    game.tap(Action::HardDrop, 4500);
    assert_eq!(rows(&game), (7, 1));
}

#[test]
fn no_more_arrive_than_the_goal_needs() {
    let mut game = dig(7, 600, 1);
    game.tick(5000);
    assert_eq!(rows(&game), (5, 2));
}

#[test]
fn a_row_that_is_cancelled_counts_as_dug() {
    let setup = Setup { goal: Some(7), queue: "I".into(), ..Setup::new(Mode::Dig, 1) };
    let setup = Setup { board: vec!["JJJJJ.JJJJ".into(); 4], ..setup };
    let has_floor = |seed: &u32| dig(7, 600, *seed).state().board().cell(5, 4).is_some();
    let seed = (0..).find(has_floor).unwrap();
    let mut game = Game::new(Setup { seed, rate: Some(600), ..setup }.validate().unwrap());
    game.tap(Action::RotateCw, 300);
    game.tap(Action::HardDrop, 300);
    assert_eq!(rows(&game), (5, 0));
    assert_eq!(game.state().modern().unwrap().grey_rows_left(), Some(5));
    game.tick(3000);
    assert_eq!((rows(&game), game.state().phase()), ((5, 0), Phase::Playing));
}

#[test]
fn a_rate_is_a_variant_of_dig_alone_and_has_limits() {
    let config = |mode, rate| Setup { rate: Some(rate), ..Setup::new(mode, 1) }.validate();
    assert_eq!(config(Mode::Dig, 30).unwrap().departures(), [Departure::Rate(30)]);
    assert_eq!(config(Mode::Sprint, 9999), Setup::new(Mode::Sprint, 1).validate());
    assert_eq!(config(Mode::Dig, 601).unwrap_err().fault, Fault::OutOfRange);
}
