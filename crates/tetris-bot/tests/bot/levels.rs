//! The levels, playing real games through the core's keys.

use tetris_bot::{Level, Position};
use tetris_core::{Action, Game, Mode, Replay, Setup};

fn versus(seed: u32) -> Game {
    Game::new(Setup::new(Mode::Versus, seed).validate().unwrap())
}

fn play(level: &Level, game: &mut Game, pieces: u32) {
    let mut level = *level;
    level.nodes = level.nodes.min(2000);
    for _ in 0..pieces {
        let (time, before) = (game.state().time() + level.pace, game.state().pieces());
        game.tick(time);
        level.plan(game.state(), 5).into_iter().for_each(|tap| game.tap(tap, time));
        assert!(game.state().is_playing(), "{level:?}");
        assert_eq!(game.state().pieces(), before + 1);
    }
}

#[test]
fn every_level_lasts_alone_and_its_games_are_replays() {
    for level in Level::ALL {
        let mut game = versus(3);
        play(&level, &mut game, 100);
        let replay = Replay::decode(&game.replay().encode().unwrap()).unwrap();
        assert_eq!(replay.game_at(game.state().time()).state(), game.state());
    }
}

#[test]
fn each_level_attacks_faster_than_the_one_before() {
    let rates = Level::ALL.map(|level| {
        let mut game = versus(4);
        play(&level, &mut game, 200);
        game.state().modern().unwrap().attack() * 60_000 / game.state().time()
    });
    assert!(rates.is_sorted_by(|a, b| a < b), "{rates:?} lines a minute");
    assert!(rates[0] < 5 && rates[7] > 150, "{rates:?} lines a minute");
}

#[test]
fn a_piece_is_played_from_where_it_is() {
    // The O has fallen into a shaft that it cannot leave, and may not be held.
    let setup =
        Setup { board: vec!["XXXX..XXX.".into(); 8], queue: "TO".into(), ..Setup::new(Mode::Versus, 1) };
    let mut game = Game::new(setup.validate().unwrap());
    game.tap(Action::Hold, 0);
    game.tick(16_000);
    assert_eq!(Level::ALL[7].plan(game.state(), 0), [Action::HardDrop]);
}

#[test]
fn the_seed_varies_the_low_levels_alone() {
    let game = versus(6);
    let varies =
        |level: Level| (1..30).any(|seed| level.plan(game.state(), seed) != level.plan(game.state(), 0));
    assert!(varies(Level::ALL[0]) && !varies(Level::ALL[6]));
}

#[test]
fn the_bot_cannot_see_the_holes_of_incoming_garbage() {
    let [a, b] = [0, 9].map(|hole| {
        let mut game = versus(7);
        game.receive(4, hole, 0).unwrap();
        Position::of(game.state()).unwrap()
    });
    assert_eq!((a.incoming, a.queue.len()), (4, 6));
    assert_eq!(a, b);
}

#[test]
fn other_rules_get_no_taps() {
    let game = Game::new(Setup::new(Mode::Classic, 1).validate().unwrap());
    assert_eq!(Level::ALL[0].plan(game.state(), 0), []);
}
