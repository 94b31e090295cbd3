//! What the finder answers, and how that is put together from sets of tiles.

use std::cmp::Reverse;

use tetris_core::modern::{Tetromino, WIDTH};

use super::builds::{Builds, Order, Subset};
use super::coverage::Coverage;
use super::stage::Tile;
use super::supply::{Supply, Turn};
use super::work::Work;
use super::{Question, fewest};
use crate::bits::{Bits, SparseBits};
use crate::perfect::Error;
use crate::perfect::queues::Queues;
use crate::{Bitboard, Placement};

/// The most solutions that are listed. It is fewer if very many queues build each.
pub const MAX_SOLUTIONS: usize = 100_000;

/// The most queues that [`Findings::failed`] names.
pub const MAX_FAILED: usize = 1000;

/// The most words in all the solutions' sets of queues: 80 MB.
const MAX_WORDS: usize = 10_000_000;

/// The search for the fewest may take the question's steps divided by this, over and above them.
const FEWEST_SHARE: u64 = 200;

/// A set of pieces. Other orders of placing them are the same solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// One order that `queue` can play. Each is on the board as earlier clears leave it, those of the start's full
    /// rows included, and has the best spin that it can have there.
    pub moves: Vec<Placement>,
    /// The first of the pattern's queues that builds it.
    pub queue: Vec<Tetromino>,
    /// How many queues build it.
    pub queues: u64,
    board: Bitboard,
}

impl Solution {
    /// The rows from the top, with none cleared: `X` for the board, a letter for each piece's cells, `.` for the rest.
    pub fn rows(&self) -> Vec<String> {
        let cells = |row: &u16| std::array::from_fn(|x| if row >> x & 1 == 1 { 'X' } else { '.' });
        let mut rows: Vec<[char; WIDTH]> =
            self.board.rows()[..self.board.height()].iter().map(cells).collect();
        for placement in &self.moves {
            let has_gap = |&y: &usize| rows.get(y).is_none_or(|row| row.contains(&'.'));
            let left: Vec<usize> = (0..).filter(has_gap).take(placement.top()).collect();
            rows.resize(rows.len().max(left[placement.top() - 1] + 1), ['.'; WIDTH]);
            for (x, y) in placement.cells() {
                rows[left[y as usize]][x as usize] = placement.piece().letter();
            }
        }
        rows.iter().rev().map(String::from_iter).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Findings {
    /// How many queues build some solution.
    pub solved: u64,
    pub total: u64,
    /// Those that most queues build come first.
    pub solutions: Vec<Solution>,
    /// The indices, in rising order, of a smallest set of solutions that leaves no solved queue without one.
    pub fewest: Vec<usize>,
    /// If this is false, the search for `fewest` ran out of steps, and a smaller set may exist.
    pub is_fewest_proven: bool,
    /// The first [`MAX_FAILED`] queues that build no solution.
    pub failed: Vec<Vec<Tetromino>>,
}

pub(super) struct Collector<'a> {
    board: Bitboard,
    queues: &'a Queues,
    coverage: Coverage<'a>,
    found: Vec<(Solution, SparseBits)>,
    words: usize,
}

impl<'a> Collector<'a> {
    pub fn new(question: &Question, queues: &'a Queues) -> Self {
        let coverage = Coverage::new(Builds::new(&question.board), queues, question.hold);
        Self { board: question.board, queues, coverage, found: Vec::new(), words: 0 }
    }

    /// Adds a new set of tiles as a solution, if any queue builds it.
    pub fn add(&mut self, tiles: &[Tile], order: Order, work: &mut Work) -> Result<(), Error> {
        self.coverage.builds.reset(tiles, order);
        self.add_latest(work)
    }

    /// As [`add`](Self::add), but quicker for tiles that probably cannot be built.
    pub fn try_add(&mut self, tiles: &[Tile], supply: &mut Supply, work: &mut Work) -> Result<(), Error> {
        self.coverage.builds.reset(tiles, Order::Any);
        work.spend(2)?;
        if self.coverage.builds.can_finish(Subset::EMPTY, Turn::FIRST, supply, work)? {
            self.add_latest(work)?;
        }
        Ok(())
    }

    fn add_latest(&mut self, work: &mut Work) -> Result<(), Error> {
        let Some(covered) = self.coverage.find(work)? else { return Ok(()) };
        self.words += covered.words().len();
        if self.found.len() == MAX_SOLUTIONS || self.words > MAX_WORDS {
            return Err(Error::TooManySolutions { limit: self.found.len() });
        }
        let first = covered.first().expect("the set is not empty");
        let (moves, queue) = (self.coverage.moves(first, work)?, self.queues.at(first).collect());
        self.found
            .push((Solution { moves, queue, queues: covered.count().into(), board: self.board }, covered));
        Ok(())
    }

    /// Sorts the solutions by `rank`, and then by how many queues build them.
    pub fn finish(mut self, rank: fn(&Solution) -> usize, work: &mut Work) -> Findings {
        drop(self.coverage);
        self.found.sort_by_key(|(solution, _)| (rank(solution), Reverse(solution.queues)));
        let (solutions, sets): (Vec<_>, Vec<_>) = self.found.into_iter().unzip();
        let total = self.queues.total();
        let mut solved = Bits::new(total);
        sets.iter().for_each(|set| solved.insert_all(set));
        let failed = (0..total).filter(|&queue| !solved.has(queue)).take(MAX_FAILED);
        let failed = failed.map(|queue| self.queues.at(queue).collect()).collect();
        let (fewest, is_fewest_proven) = fewest::find(sets, total, work.limit / FEWEST_SHARE);
        work.finish();
        Findings {
            solved: solved.count().into(),
            total: total.into(),
            solutions,
            fewest,
            is_fewest_proven,
            failed,
        }
    }
}
