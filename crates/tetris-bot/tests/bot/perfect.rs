//! A perfect clear that the solver finds can be played with the game's handling.

use tetris_bot::Placement;
use tetris_bot::perfect::{self, Answer, Difficulty};
use tetris_core::modern::{Scoring, Spin};
use tetris_core::{Mode, Setup};

use crate::support::{instant, played_by_keys, start};

#[test]
fn a_perfect_clear_for_an_instant_soft_drop_can_be_played() {
    let mut solved = 0;
    for seed in 0..60 {
        let perfect::Deal { rows, problem, .. } = perfect::deal(seed, Difficulty::Hard);
        let Answer::Solved(solution) = perfect::solve_with_handling(&problem, instant(), 100_000) else {
            continue;
        };
        let queue = problem.queue.iter().map(|piece| piece.letter()).collect();
        let mut game = start(
            &Setup { board: rows, queue, handling: instant(), ..Setup::new(Mode::Practice, 1) },
            Scoring::STANDARD,
            0,
        );
        for step in solution.moves {
            let mut ways = [Spin::None, Spin::Mini, Spin::Full]
                .into_iter()
                .filter_map(|spin| Placement::from_piece(&step.placement.to_piece(), spin));
            game = ways.find_map(|way| played_by_keys(&game, way)).unwrap_or_else(|| panic!("seed {seed}"));
        }
        assert_eq!(game.state().board().stack_height(), 0);
        solved += 1;
    }
    assert!(solved > 40, "{solved}");
}
