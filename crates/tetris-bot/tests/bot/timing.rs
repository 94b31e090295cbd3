//! When the bot's taps come, in a match that is watched.

use tetris_bot::Level;
use tetris_core::{Game, Mode, Setup};

#[test]
fn two_bots_that_are_never_careless_still_play_apart() {
    for seed in 0..5 {
        let [first, second] = [0, 1].map(|side| {
            let mut game = Game::new(Setup::new(Mode::Versus, seed).validate().unwrap());
            while game.state().pieces() < 6 {
                for (time, action) in Level::ALL[6].next_move(&game, side).schedule(game.state().time()) {
                    game.tap(action, time);
                }
            }
            game.state().board().rows()
        });
        assert_ne!(first, second, "seed {seed}");
    }
}

#[test]
fn a_bot_locks_one_piece_each_pace_and_clears_lines() {
    let (mut game, level) = (Game::new(Setup::new(Mode::Versus, 3).validate().unwrap()), &Level::ALL[3]);
    for piece in 1..=30 {
        for (time, action) in level.next_move(&game, 1).schedule(game.state().time() + 20) {
            game.tap(action, time);
        }
        assert_eq!((game.state().pieces(), game.state().time()), (piece, piece * level.pace));
    }
    assert!(game.state().lines() >= 4);
}
