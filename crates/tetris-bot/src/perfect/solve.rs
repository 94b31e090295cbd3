//! Solves one position of a game.

use tetris_core::Handling;
use tetris_core::modern::Tetromino;

use super::search::{Outcome, Queue, Search};
use super::{Area, MAX_LINES};
use crate::{Bitboard, Moves, Placement};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HoldRule {
    #[default]
    Allowed,
    /// Hold has been used since the last lock.
    NotThisPiece,
    Never,
}

/// What a player can see.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Position {
    pub board: Bitboard,
    /// The piece in play, then those to come. The piece in play is taken to start from the spawn.
    pub queue: Vec<Tetromino>,
    pub hold: Option<Tetromino>,
    pub hold_rule: HoldRule,
    pub moves: Moves,
    /// The height of the box to clear. With `None`, the lowest that works.
    pub lines: Option<usize>,
}

/// The bot's view of a game, with the lowest box that works.
impl From<&crate::Position> for Position {
    fn from(seen: &crate::Position) -> Self {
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
pub struct Step {
    /// Whether to press hold first.
    pub hold: bool,
    /// On the board as it is by then, after earlier clears, with the best spin that it can have.
    pub placement: Placement,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub lines: usize,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Solved(Solution),
    /// These pieces have no perfect clear: also if they are too few, or the board does not suit the box.
    Impossible,
    /// The budget ran out first.
    Unknown,
}

/// Looks for a perfect clear among at most `budget` positions. The answer depends on nothing else, on any
/// platform. With the seven pieces that a player sees, 100,000 is ample.
pub fn solve(position: &Position, budget: u64) -> Answer {
    solve_with_handling(position, Handling::default(), budget)
}

/// As [`solve`], on cells that `handling` can reach: a soft drop of 0 cannot stop part of the way down.
pub fn solve_with_handling(position: &Position, handling: Handling, budget: u64) -> Answer {
    let Some((&current, next)) = position.queue.split_first() else { return Answer::Impossible };
    let may_hold = position.hold_rule != HoldRule::Never;
    let held = position.hold.filter(|_| may_hold);
    let pieces = || std::iter::once(current).chain(held).chain(next.iter().copied());
    let mut search = Search::new(position.moves, budget);
    search.drops_instantly = handling.soft_drop == 0;
    for lines in position.lines.map_or(1..=MAX_LINES, |lines| lines..=lines) {
        let Ok(area) = Area::new(&position.board, lines) else { continue };
        let needed = area.pieces_needed();
        if needed > pieces().count() {
            break;
        }
        let queue = Queue::new(pieces().take(needed + usize::from(may_hold)));
        match search.run(&area, queue, position.hold_rule) {
            Outcome::Found(placements) => {
                return Answer::Solved(Solution { lines, steps: steps(position, area.board, &placements) });
            }
            Outcome::Impossible => {}
            Outcome::OutOfBudget => return Answer::Unknown,
        }
    }
    Answer::Impossible
}

pub(super) fn steps(position: &Position, mut board: Bitboard, placements: &[Placement]) -> Vec<Step> {
    let mut queue = position.queue.iter().copied();
    let mut hold_is_empty = position.hold.is_none();
    let step = |&cells: &Placement| {
        let hold = queue.next() != Some(cells.piece());
        if hold && std::mem::take(&mut hold_is_empty) {
            queue.next();
        }
        let mut ways = position.moves.placements(&board, cells.piece());
        ways.retain(|way| way.with_spin(cells.spin()) == cells);
        board.place(cells);
        Step { hold, placement: ways.into_iter().max_by_key(|way| way.spin()).unwrap_or(cells) }
    };
    placements.iter().map(step).collect()
}
