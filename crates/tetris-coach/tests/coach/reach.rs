//! What the review and the hint recommend can be played, by real keys, with the game's handling.

use tetris_coach::book::Book;
use tetris_coach::review::Review;
use tetris_coach::review::modern::hint;
use tetris_core::{Action, Game, Mode, Setup};

use crate::support::{instant, played_by_keys};

/// Only an O that is stopped half-way down the shaft gets into the pocket, where it clears two rows.
const POCKET: [&str; 7] =
    ["..XXXXXXXX", "..XXXXXXXX", "....XXXXXX", "....XXXXXX", "..XXXXXXXX", "..XXXXXXXX", "..XXXXXXXX"];

fn start(setup: Setup) -> Game {
    Game::new(setup.validate().unwrap())
}

#[test]
fn with_an_instant_soft_drop_every_solution_and_line_can_be_played() {
    for (mode, seed) in [(Mode::Marathon, 4), (Mode::Marathon, 5), (Mode::Dig, 1), (Mode::Sprint, 2)] {
        let mut game = start(Setup { handling: instant(), ..Setup::new(mode, seed) });
        (1..=14).for_each(|piece| game.tap(Action::HardDrop, 200 * piece));
        for graded in Review::new(game.replay().clone(), Book::bundled()).unwrap() {
            let puzzle = start(graded.before.practice_setup());
            for &solution in &graded.solutions {
                assert!(
                    played_by_keys(&puzzle, solution.placement().unwrap()).is_some(),
                    "seed {seed}, piece {}",
                    graded.index
                );
            }
            // Dig's rows rise, and a puzzle's do not.
            let line = if mode == Mode::Dig { &[][..] } else { &graded.line };
            let end = [graded.best]
                .iter()
                .chain(line)
                .try_fold(puzzle, |game, &next| played_by_keys(&game, next.placement().unwrap()));
            assert!(end.is_some(), "seed {seed}, piece {}", graded.index);
        }
    }
}

fn pocket() -> Setup {
    Setup { board: POCKET.map(String::from).into(), queue: "OOOOOOO".into(), ..Setup::new(Mode::Practice, 1) }
}

#[test]
fn a_hint_follows_the_handling_of_the_moment() {
    let mut game = start(pocket());
    let tuck = hint(game.state()).unwrap().placement;
    assert_eq!(tuck.cells(), [(2, 3), (2, 4), (3, 3), (3, 4)]);
    game.set_handling(instant()).unwrap();
    assert!(played_by_keys(&game, tuck).is_none());
    assert!(played_by_keys(&game, hint(game.state()).unwrap().placement).is_some());
}

#[test]
fn a_move_made_by_waiting_for_gravity_can_be_the_best() {
    let mut game = start(Setup { mode: Mode::Marathon, handling: instant(), ..pocket() });
    (0..4).for_each(|_| game.tap(Action::Left, 0));
    while game.state().piece().unwrap().sorted_cells()[0] != (0, 3) {
        game.tick(game.state().time() + 100);
    }
    for key in [Action::Right, Action::Right, Action::HardDrop] {
        game.tap(key, game.state().time());
    }
    let graded = Review::new(game.replay().clone(), Book::bundled()).unwrap().next().unwrap();
    assert_eq!((graded.best.piece.sorted_cells()[0], graded.loss), ((2, 3), 0));
}
