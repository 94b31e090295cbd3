//! Positions to train on: the start of a four-line perfect clear, and a queue that finishes it.

use oorandom::Rand32;
use serde::{Deserialize, Serialize};
use tetris_core::modern::{Tetromino, empty_board};
use tetris_core::{Action, Board};

use super::solve::{Solution, moves};
use super::solver::{Queue, SearchResult, Solver};
use super::{Area, HoldRule, Problem};
use crate::{Bitboard, Moves, Placement};

const LINES: usize = 4;
const PIECES: usize = 10;

/// A player sees the piece in play and the five next.
const VISIBLE: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Difficulty {
    /// Three pieces are left to place, and none needs a soft drop.
    Easy,
    /// Four pieces are left to place.
    Medium,
    /// Five pieces are left to place.
    Hard,
    /// Six pieces are left to place. One starts in hold, so that all can be seen.
    Expert,
}

impl Difficulty {
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub fn pieces(self) -> usize {
        3 + self as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    /// The stack with its pieces' letters, top to bottom, as a game's config takes it.
    pub rows: Vec<String>,
    /// It has one piece to spare. The stack's pieces, the held one and the queue come from bags, in turn.
    pub problem: Problem,
    pub solution: Solution,
}

/// A position that can be solved with quarter turns and the kicks of `srs`. The same arguments give the
/// same one.
pub fn deal(seed: u32, difficulty: Difficulty) -> Deal {
    let mut random = Rand32::new(u64::from(seed) << 2 | difficulty as u64);
    let mut solver = Solver::new(Moves::default(), u64::MAX);
    loop {
        if let Some(deal) = attempt(&mut random, &mut solver, difficulty) {
            return deal;
        }
    }
}

fn attempt(random: &mut Rand32, solver: &mut Solver, difficulty: Difficulty) -> Option<Deal> {
    let bags = [bag(random), bag(random)].concat();
    let (stacked, left) = bags[..=PIECES].split_at(PIECES - difficulty.pieces());
    let stack = stack(stacked, random)?;
    let board = Bitboard::from(&stack);
    let area = Area::new(&board, LINES).ok()?;
    let SearchResult::Found(placements) =
        solver.run(&area, Queue::new(left.iter().copied()), HoldRule::Allowed)
    else {
        return None;
    };
    let (held, queue) = left.split_at(left.len().saturating_sub(VISIBLE));
    let hold = held.first().copied();
    let problem = Problem { board, queue: queue.to_vec(), hold, lines: Some(LINES), ..Problem::default() };
    let solution = Solution { lines: LINES, moves: moves(&problem, board, &placements) };
    let suits = difficulty != Difficulty::Easy || !needs_soft_drop(board, &solution);
    suits.then(|| Deal { rows: stack.rows(), problem, solution })
}

fn bag(random: &mut Rand32) -> [Tetromino; 7] {
    let mut bag = Tetromino::ALL;
    for last in 1..7 {
        bag.swap(last, random.rand_range(0..last as u32 + 1) as usize);
    }
    bag
}

/// Stacks as a tidy player might: snugly, with no holes and no clears. `None` if that cannot be done.
fn stack(pieces: &[Tetromino], random: &mut Rand32) -> Option<Board> {
    let mut stack = empty_board();
    for &piece in pieces {
        let board = Bitboard::from(&stack);
        let placements = Moves::default().placements(&board, piece).into_iter();
        let scored = placements.filter_map(|at| Some((roughness(board, at)? + random.rand_range(0..7), at)));
        stack.put(&scored.min_by_key(|&(score, _)| score)?.1.to_piece());
    }
    Some(stack)
}

/// Counts the places along the rows where filled cells meet empty ones after a move. Returns `None` if the move
/// clears a line, makes a hole or leaves the box.
fn roughness(mut board: Bitboard, placement: Placement) -> Option<u32> {
    let cleared = board.place(placement);
    let rows = &board.rows()[..LINES];
    let has_hole = rows.windows(2).any(|pair| pair[1] & !pair[0] != 0);
    let sides = |row: &u16| {
        let walled = row << 1 | !(Bitboard::FULL_ROW << 1);
        (walled ^ walled.rotate_right(1)).count_ones()
    };
    (cleared == 0 && board.height() <= LINES && !has_hole).then(|| rows.iter().map(sides).sum())
}

fn needs_soft_drop(mut board: Bitboard, solution: &Solution) -> bool {
    solution.moves.iter().any(|next| {
        let keys = Moves::default().keys(&board.to_board(), next.placement);
        board.place(next.placement);
        keys.is_none_or(|keys| keys.contains(&Action::SoftDrop))
    })
}
