//! What the coach recommends can be made under gravity and within the limit on moves.

use tetris_bot::Level;
use tetris_coach::book::Book;
use tetris_coach::review::Review;
use tetris_coach::review::modern::hint;
use tetris_core::{Action, Mode};

use crate::support::{marathon, play, ragged, setup, tap_all, waste};

#[test]
fn a_review_at_speed_recommends_what_keys_can_make() {
    for (seed, level) in [(1, 15), (2, 20), (3, 20)] {
        let mut game = marathon(level, ragged(seed));
        let before = game.clone();
        game.tap(Action::HardDrop, 0);
        let graded = Review::new(game.replay().clone(), Book::bundled()).unwrap().next().unwrap();
        graded
            .solutions
            .iter()
            .for_each(|&solution| play(&mut before.clone(), solution.placement().unwrap()));
        let mut game = before;
        assert!(graded.line.len() >= 4);
        [graded.best]
            .iter()
            .chain(&graded.line)
            .for_each(|placed| play(&mut game, placed.placement().unwrap()));
    }
}

#[test]
fn a_piece_that_is_short_of_moves_stays_near() {
    let board = ["XXXXXXXX..", "XXXXXXXX.."];
    let after = |wasted| {
        let mut game = marathon(20, setup(Mode::Marathon, &board, "TOOOOOOO"));
        game.tap(Action::Hold, 0);
        waste(&mut game, wasted);
        let (hinted, taps) = (hint(game.state()).unwrap().placement, Level::ALL[6].plan(game.state(), 0));
        play(&mut game.clone(), hinted);
        [hinted.x() == 8, tap_all(&mut game, &taps).x() == 8]
    };
    // The fourth shift takes it over the pit, where falling gives it its moves back.
    assert_eq!(after(10), [true; 2]);
    assert_eq!(after(12), [false; 2]);
}
