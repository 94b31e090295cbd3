//! Solves one position of a game.

use tetris_core::Handling;
use tetris_core::modern::Tetromino;

use super::solver::{Queue, SearchResult, Solver};
use super::{Area, MAX_LINES};
use crate::{Bitboard, Moves, Placement, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HoldRule {
    #[default]
    Allowed,
    /// Hold has been used since the last lock.
    NotThisPiece,
    Never,
}

/// What the solver is asked: a board, the pieces to clear it with, and how they may be played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Problem {
    pub board: Bitboard,
    /// The piece in play, then those to come. The piece in play is taken to start from the spawn.
    pub queue: Vec<Tetromino>,
    pub hold: Option<Tetromino>,
    pub hold_rule: HoldRule,
    pub moves: Moves,
    /// The height of the box to clear. With `None`, the solver takes the lowest that works.
    pub lines: Option<usize>,
}

/// Asks about a game's position, with the lowest box that works.
impl From<&Position> for Problem {
    fn from(seen: &Position) -> Self {
        Self {
            board: seen.board,
            queue: seen.queue.iter().copied().collect(),
            hold: seen.hold,
            hold_rule: if seen.can_hold { HoldRule::Allowed } else { HoldRule::NotThisPiece },
            moves: seen.moves,
            lines: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SolutionMove {
    /// Whether to press hold first.
    pub hold: bool,
    /// Where the piece goes on the board as it is after earlier clears, with the best spin that it can have there.
    pub placement: Placement,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub lines: usize,
    pub moves: Vec<SolutionMove>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Solved(Solution),
    /// These pieces have no perfect clear. This is also the answer if they are too few, or the board does not suit
    /// the box.
    Impossible,
    /// The budget ran out first.
    Unknown,
}

/// Looks for a perfect clear among at most `budget` positions. The answer depends on nothing else, on any
/// platform. With the seven pieces that a player sees, 100,000 is ample.
pub fn solve(problem: &Problem, budget: u64) -> Answer {
    solve_with_handling(problem, Handling::default(), budget)
}

/// As [`solve`], on cells that `handling` can reach: a soft drop of 0 cannot stop part of the way down.
pub fn solve_with_handling(problem: &Problem, handling: Handling, budget: u64) -> Answer {
    let Some((&current, next)) = problem.queue.split_first() else { return Answer::Impossible };
    let may_hold = problem.hold_rule != HoldRule::Never;
    let held = problem.hold.filter(|_| may_hold);
    let pieces = || std::iter::once(current).chain(held).chain(next.iter().copied());
    let mut solver = Solver::new(problem.moves, budget);
    solver.drops_instantly = handling.soft_drop == 0;
    for lines in problem.lines.map_or(1..=MAX_LINES, |lines| lines..=lines) {
        let Ok(area) = Area::new(&problem.board, lines) else { continue };
        let needed = area.pieces_needed();
        if needed > pieces().count() {
            break;
        }
        let queue = Queue::new(pieces().take(needed + usize::from(may_hold)));
        match solver.run(&area, queue, problem.hold_rule) {
            SearchResult::Found(placements) => {
                return Answer::Solved(Solution { lines, moves: moves(problem, area.board, &placements) });
            }
            SearchResult::Impossible => {}
            SearchResult::OutOfBudget => return Answer::Unknown,
        }
    }
    Answer::Impossible
}

pub(crate) fn moves(problem: &Problem, mut board: Bitboard, placements: &[Placement]) -> Vec<SolutionMove> {
    let mut queue = problem.queue.iter().copied();
    let mut hold_is_empty = problem.hold.is_none();
    let next = |&cells: &Placement| {
        let hold = queue.next() != Some(cells.piece());
        if hold && std::mem::take(&mut hold_is_empty) {
            queue.next();
        }
        let mut ways = problem.moves.placements(&board, cells.piece());
        ways.retain(|way| way.with_spin(cells.spin()) == cells);
        board.place(cells);
        SolutionMove { hold, placement: ways.into_iter().max_by_key(|way| way.spin()).unwrap_or(cells) }
    };
    placements.iter().map(next).collect()
}
