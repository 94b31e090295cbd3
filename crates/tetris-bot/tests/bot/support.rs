//! Games to test in. The coach's tests use this file too.

use std::collections::HashSet;

use oorandom::Rand32;
use tetris_bot::{Placement, Position};
use tetris_core::modern::Scoring;
use tetris_core::{Action, Game, Handling, Mode, Setup};

pub fn setup(mode: Mode, board: &[&str], queue: &str) -> Setup {
    Setup { board: board.iter().map(|&row| row.into()).collect(), queue: queue.into(), ..Setup::new(mode, 1) }
}

pub fn start(setup: &Setup, scoring: Scoring, streak: u32) -> Game {
    Game::new(Setup { scoring, streak, ..setup.clone() }.validate().unwrap())
}

/// Checks that the last tap, and no other, locks a piece. Returns how it locked.
#[track_caller]
pub fn tap_all(game: &mut Game, taps: &[Action]) -> Placement {
    let (time, pieces) = (game.state().time(), game.state().pieces());
    for &tap in taps {
        assert_eq!(game.state().pieces(), pieces, "it locked in the midst of {taps:?}");
        game.tap(tap, time);
    }
    assert_eq!(game.state().pieces(), pieces + 1, "{taps:?}");
    let lock = game.state().last_lock().unwrap();
    Placement::from_piece(&lock.piece, lock.clear.spin).unwrap()
}

/// Checks that keys make the move.
#[track_caller]
pub fn play(game: &mut Game, placement: Placement) {
    let taps = Position::of(game.state()).unwrap().taps(game.state(), placement);
    assert_eq!(tap_all(game, &taps.expect("the move can be made")), placement);
}

pub fn marathon(level: u32, setup: Setup) -> Game {
    start(&Setup { level: Some(level), ..setup }, Scoring::STANDARD, 0)
}

/// A stack with towers, pits and overhangs.
pub fn ragged(seed: u32) -> Setup {
    let mut random = Rand32::new(seed.into());
    let heights = [0; 10].map(|_| random.rand_range(0..9));
    let mut row = |y| {
        let gap = random.rand_range(0..10) as usize;
        (0..10).map(|x| if y < heights[x] && x != gap { 'X' } else { '.' }).collect()
    };
    Setup { board: (0..9).rev().map(&mut row).collect(), ..Setup::new(Mode::Marathon, seed) }
}

/// Shifts the piece to and fro.
pub fn waste(game: &mut Game, moves: usize) {
    let keys = [Action::Left, Action::Right].into_iter().cycle().take(moves);
    keys.for_each(|key| game.tap(key, game.state().time()));
}

pub fn instant() -> Handling {
    Handling { soft_drop: 0, ..Handling::default() }
}

/// The game after the placement, if any taps make it.
pub fn played_by_keys(game: &Game, placement: Placement) -> Option<Game> {
    use Action::*;
    let (mut open, mut seen) = (vec![game.clone()], HashSet::new());
    while let Some(game) = open.pop() {
        for key in [HardDrop, Left, Right, SoftDrop, RotateCw, RotateCcw, Hold] {
            let mut next = game.clone();
            next.tap(key, 0);
            let state = next.state();
            if key == HardDrop {
                let lock = state.last_lock().unwrap();
                if Placement::from_piece(&lock.piece, lock.clear.spin) == Some(placement) {
                    return Some(next);
                }
            } else if let Some(piece) = state.piece().filter(|&piece| Some(piece) != game.state().piece())
                && seen.insert((piece.kind().letter(), piece.sorted_cells(), piece.orientation(), key))
            {
                open.push(next);
            }
        }
    }
    None
}
