//! Garbage between any number of games.

use oorandom::Rand32;
use tetris_core::modern::Exchange;
use tetris_core::{Action, Event, Game, Mode, Setup};

const SEED: u32 = 5;

/// Each has four quads ready, and a row beneath that keeps them from being perfect clears.
fn games(count: usize) -> Vec<Game> {
    let mut board = vec!["XXXXX.XXXX".to_owned(); 16];
    board.push("X.XXXXXXXX".into());
    let setup = Setup { board, queue: "IIII".into(), ..Setup::new(Mode::Versus, SEED) };
    vec![Game::new(setup.validate().unwrap()); count]
}

fn quad(game: &mut Game) {
    game.tap(Action::RotateCw, 0);
    game.tap(Action::HardDrop, 0);
}

fn top_out(game: &mut Game) {
    while game.state().is_playing() {
        game.tap(Action::HardDrop, 0);
    }
}

fn deliver(exchange: &mut Exchange, games: &mut [Game]) {
    exchange.deliver(&mut games.iter_mut().collect::<Vec<_>>());
}

fn incoming(games: &[Game]) -> Vec<u32> {
    games.iter().map(|game| game.state().modern().unwrap().incoming()).collect()
}

fn holes(game: &Game) -> Vec<u32> {
    let hole = |event| if let Event::Garbage { hole, .. } = event { Some(u32::from(hole)) } else { None };
    game.replay().inputs().iter().filter_map(|input| hole(input.event)).collect()
}

#[test]
fn rows_go_once_to_the_next_game_and_wrap_round() {
    for (sender, expected) in [(0, [0, 4, 0]), (1, [0, 0, 4]), (2, [4, 0, 0])] {
        let mut games = games(3);
        let mut exchange = Exchange::new(&games);
        quad(&mut games[sender]);
        deliver(&mut exchange, &mut games);
        deliver(&mut exchange, &mut games);
        assert_eq!(incoming(&games), expected);
    }
}

#[test]
fn pieces_that_lock_together_do_not_cancel_each_other() {
    let mut games = games(4);
    let mut exchange = Exchange::new(&games);
    games.iter_mut().for_each(quad);
    deliver(&mut exchange, &mut games);
    assert_eq!(incoming(&games), [4; 4]);
}

#[test]
fn ended_games_are_passed_over_but_their_last_rows_arrive() {
    let mut games = games(4);
    let mut exchange = Exchange::new(&games);
    quad(&mut games[2]);
    quad(&mut games[3]);
    top_out(&mut games[3]);
    top_out(&mut games[0]);
    deliver(&mut exchange, &mut games);
    assert_eq!(incoming(&games), [0, 8, 0, 0]);
}

#[test]
fn a_game_with_no_opponent_left_sends_to_nobody() {
    Exchange::new([]).deliver(&mut []);
    for count in [1, 2, 3] {
        let mut games = games(count);
        let mut exchange = Exchange::new(&games);
        games[1..].iter_mut().for_each(top_out);
        quad(&mut games[0]);
        deliver(&mut exchange, &mut games);
        assert_eq!(incoming(&games), vec![0; count]);
    }
}

#[test]
fn each_seat_has_its_documented_holes_even_when_resumed() {
    for (seat, resumes) in (0..4).flat_map(|seat| [(seat, false), (seat, true)]) {
        let mut games = games(4);
        let mut exchange = Exchange::new(&games);
        for _ in 0..4 {
            quad(&mut games[(seat + 3) % 4]);
            deliver(&mut exchange, &mut games);
            if resumes {
                exchange = Exchange::new(&games);
            }
        }
        let stream = 2 + seat as u64;
        let mut random = Rand32::new_inc(stream << 32 | u64::from(SEED), stream);
        assert_eq!(holes(&games[seat]), [(); 4].map(|()| random.rand_range(0..10)), "seat {seat}");
    }
}
