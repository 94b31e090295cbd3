//! Whether a puzzle's goal can be met with its pieces.

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use tetris_core::modern::{Tetromino, WIDTH};

use super::slots::{Filled, Slot};
use super::stage::Stage;
use crate::perfect::solver::{Queue, untidiness};
use crate::perfect::{self, Answer, HoldRule, Problem, Solution};
use crate::{Bitboard, Moves, Placement};

/// The most dead ends that are remembered: a table of 34 MB.
const MAX_DEAD_ENDS: usize = 225_000;

/// Trying each placement against this many slots costs as much as another position.
const SLOTS_A_POSITION: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Goal {
    PerfectClear,
    /// A full T-spin of exactly so many lines, 1 to 3.
    TSpin(u8),
    /// At least so many lines in all.
    Lines(u8),
}

/// Looks among at most `budget` positions for a way to meet the goal. The held piece may be played last. Rows that are
/// full already clear at once, and do not count. A solution's `lines` are those that its moves clear.
pub fn reach(problem: &Problem, goal: Goal, budget: u64) -> Answer {
    if goal == Goal::PerfectClear {
        return perfect::solve(problem, budget);
    }
    let may_hold = problem.hold_rule != HoldRule::Never;
    let (current, next) = problem.queue.split_at(problem.queue.len().min(1));
    let held = problem.hold.iter().filter(|_| may_hold);
    let queue = Queue::new(current.iter().chain(held).chain(next).copied());
    let (start, count) = (Stage::new(&problem.board), queue.pieces().count());
    let (moves, filled) = (problem.moves, Filled::new(&start.board));
    let (dead_ends, played, list) = Default::default();
    let mut search = Search { goal, moves, may_hold, filled, budget, dead_ends, played, list };
    let mut left = budget;
    // Short solutions are looked for first, but only with half of the budget.
    for pieces in count.min(1)..=count {
        let allowed = if pieces == count { left } else { budget / 2 / count as u64 };
        let slots = match goal {
            Goal::TSpin(lines) => Slot::all(&start.board, lines, pieces.saturating_sub(1)),
            _ => Vec::new(),
        };
        search.budget = allowed;
        match search.visit(&start, queue, problem.hold_rule == HoldRule::Allowed, &slots, pieces) {
            Ok(true) => return Answer::Solved(solution(problem, start.board, search.played)),
            Err(OutOfBudget) if pieces == count => return Answer::Unknown,
            _ => left -= allowed - search.budget,
        }
    }
    // The search takes only as many pieces as the highest box can use.
    let is_whole = count >= problem.queue.len() + usize::from(may_hold && problem.hold.is_some());
    if is_whole { Answer::Impossible } else { Answer::Unknown }
}

fn solution(problem: &Problem, board: Bitboard, mut played: Vec<Placement>) -> Solution {
    played.reverse();
    let mut end = board;
    let lines = played.iter().map(|&placement| usize::from(end.place(placement))).sum();
    Solution { lines, moves: perfect::solve::moves(problem, board, &played) }
}

struct OutOfBudget;

struct Search {
    goal: Goal,
    moves: Moves,
    may_hold: bool,
    filled: Filled,
    budget: u64,
    /// Boards that fail with this queue, and with at most this many of its pieces.
    dead_ends: FxHashSet<(Bitboard, Queue, usize)>,
    /// The solution so far, last piece first.
    played: Vec<Placement>,
    list: Vec<Placement>,
}

impl Search {
    /// Whether the goal can be met with at most `pieces` more pieces.
    fn visit(
        &mut self,
        stage: &Stage,
        queue: Queue,
        may_swap: bool,
        slots: &[Slot],
        mut pieces: usize,
    ) -> Result<bool, OutOfBudget> {
        let queues = || std::iter::once(queue).chain(queue.swapped().filter(|_| may_swap));
        if let Goal::Lines(lines) = self.goal {
            if stage.cleared() >= lines.into() {
                return Ok(true);
            }
        } else {
            let has_t = queues().any(|queue| queue.pieces().next() == Some(Tetromino::T));
            if has_t && self.spin(stage, slots) {
                return Ok(true);
            }
            pieces = self.pieces_to_last_t(queue, pieces);
        }
        let position = (stage.board, queue, pieces);
        if pieces <= usize::from(matches!(self.goal, Goal::TSpin(_))) || self.dead_ends.contains(&position) {
            return Ok(false);
        }
        let cost = 1 + (slots.len() / SLOTS_A_POSITION) as u64;
        self.budget = self.budget.checked_sub(cost).ok_or(OutOfBudget)?;
        let mut candidates = Vec::new();
        for (piece, rest) in queues().filter_map(Queue::split_first) {
            self.list.clear();
            self.moves.generate_without_spins(&stage.board, piece, &mut self.list);
            for index in 0..self.list.len() {
                let placement = self.list[index];
                if let Some(missing) = self.missing_after(stage, placement, slots, pieces - 1) {
                    candidates.push((2 * missing + untidiness(&stage.board, placement), placement, rest));
                }
            }
        }
        candidates.sort_by_key(|&(rank, ..)| rank);
        for (_, placement, rest) in candidates {
            if self.play(stage, placement, rest, slots, pieces - 1)? {
                self.played.push(placement);
                return Ok(true);
            }
        }
        if self.dead_ends.len() == MAX_DEAD_ENDS {
            self.dead_ends.clear();
        }
        self.dead_ends.insert(position);
        Ok(false)
    }

    fn play(
        &mut self,
        stage: &Stage,
        placement: Placement,
        rest: Queue,
        slots: &[Slot],
        pieces: usize,
    ) -> Result<bool, OutOfBudget> {
        let Some(tile) = stage.tile(placement) else { return Ok(false) };
        self.filled.toggle(tile);
        let is_possible = |slot: &&Slot| slot.missing(&self.filled, pieces - 1).is_some();
        let slots: Vec<_> = slots.iter().filter(is_possible).copied().collect();
        let result = self.visit(&stage.after(placement), rest, self.may_hold, &slots, pieces);
        self.filled.toggle(tile);
        result
    }

    /// How many of the next `pieces` pieces can be played with a T as the last.
    fn pieces_to_last_t(&self, queue: Queue, pieces: usize) -> usize {
        let seen = (1..).zip(queue.pieces().take(pieces + usize::from(self.may_hold)));
        let last = seen.filter(|&(_, piece)| piece == Tetromino::T).last();
        last.map_or(0, |(count, _)| if self.may_hold { pieces } else { count })
    }

    /// The fewest cells that the goal lacks after a move, unless `pieces` more pieces cannot meet it.
    fn missing_after(
        &mut self,
        stage: &Stage,
        placement: Placement,
        slots: &[Slot],
        pieces: usize,
    ) -> Option<u32> {
        if let Goal::Lines(lines) = self.goal {
            let next = stage.after(placement);
            let missing = cells_to_clear(&next.board, usize::from(lines).saturating_sub(next.cleared()));
            return (missing <= 4 * pieces).then_some(missing as u32);
        }
        let tile = stage.tile(placement)?;
        self.filled.toggle(tile);
        let missing = slots.iter().filter_map(|slot| slot.missing(&self.filled, pieces - 1)).min();
        self.filled.toggle(tile);
        missing
    }

    /// Plays the T, if it can spin into one of the slots now.
    fn spin(&mut self, stage: &Stage, slots: &[Slot]) -> bool {
        let spin = slots.iter().filter(|slot| slot.missing(&self.filled, 0).is_some()).find_map(|slot| {
            let is_made =
                |&spin: &_| slot.is_made(stage, spin, &self.moves.placements(&stage.board, Tetromino::T));
            slot.cornered(stage).filter(is_made)
        });
        self.played.extend(spin);
        spin.is_some()
    }
}

/// The empty cells in the `lines` fullest rows.
fn cells_to_clear(board: &Bitboard, lines: usize) -> usize {
    let mut rows = [0; WIDTH + 1];
    rows[WIDTH] = lines;
    board.rows()[..board.height()].iter().for_each(|row| rows[WIDTH - row.count_ones() as usize] += 1);
    (0..=WIDTH).flat_map(|empty| std::iter::repeat_n(empty, rows[empty])).take(lines).sum()
}
