//! The coach under scorings other than the standard one.

use tetris_bot::{Placement, Position};
use tetris_coach::book::Book;
use tetris_coach::review::modern::hint;
use tetris_coach::review::{Grade, Move, Reason, Review};
use tetris_core::modern::{Scoring, Spin, Tetromino};
use tetris_core::{Action, Game, Mode};

use crate::support::{play, setup, start, tap_all};

const S_SLOT: [&str; 3] = ["XXXX..XXXX", "XXX..XXXXX", "XXXXXXXXX."];

fn first_graded(game: &Game) -> Move {
    Review::new(game.replay().clone(), Book::bundled()).unwrap().next().unwrap()
}

#[test]
fn a_hint_spins_any_piece_where_that_scores() {
    for mode in [Mode::Versus, Mode::Practice] {
        let mut game = start(&setup(mode, &S_SLOT, "SOOJLZ"), Scoring::LEAGUE, 2);
        let placement = hint(game.state()).unwrap().placement;
        play(&mut game, placement);
        assert_eq!((placement.spin(), game.state().modern().unwrap().chain().streak), (Spin::Mini, 3));
        assert_eq!(first_graded(&game).grade, Grade::Best);
    }
}

#[test]
fn a_missed_spin_is_named_and_its_puzzle_can_be_solved() {
    let mut game = start(&setup(Mode::Versus, &S_SLOT, "SOOJLZ"), Scoring::LEAGUE, 2);
    tap_all(&mut game, &[Action::HardDrop]);
    let graded = first_graded(&game);
    assert!(
        graded.grade.is_mistake() && graded.reasons.contains(&Reason::MissedSpinSetup),
        "{:?}",
        graded.reasons
    );
    assert_eq!((graded.best.piece.kind(), graded.best.spin), (Tetromino::S.kind(), Spin::Mini));
    let puzzle = graded.before.puzzle_setup().validate().unwrap();
    graded
        .solutions
        .iter()
        .for_each(|&solution| play(&mut Game::new(puzzle.clone()), solution.placement().unwrap()));
}

#[test]
fn a_streak_costs_more_to_break_the_nearer_it_is_to_a_charge() {
    let board = ["XXXXXXXX..", "XXXXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX.", "XXXXXXXXX."];
    let [short, long] = [1, 4].map(|streak| {
        let mut game = start(&setup(Mode::Versus, &board, "LIOJSZ"), Scoring::LEAGUE, streak);
        let position = Position::of(game.state()).unwrap();
        let breaks =
            |&placement: &Placement| position.clone().play(placement).is_some_and(|clear| clear.lines == 3);
        play(&mut game, position.placements().into_iter().find(breaks).unwrap());
        first_graded(&game)
    });
    assert!(long.loss > short.loss, "{} and {}", short.loss, long.loss);
    assert!(long.reasons.contains(&Reason::BrokeBackToBack), "{:?}", long.reasons);
}
