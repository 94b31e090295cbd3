//! How many of a pattern's queues can clear the box.

use tetris_core::modern::Tetromino;

use super::queues::{END, Edge, Queues};
use super::solver::{Queue, SearchResult, Solver};
use super::{Area, Error, HoldRule, Pattern};
use crate::bits::Bits;
use crate::{Bitboard, Moves};

/// This leaves room for two whole bags, which make 25,401,600 queues.
pub const MAX_QUEUES: u64 = 50_000_000;

const PREFIXES_A_STEP: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Count {
    pub solved: u64,
    pub total: u64,
}

/// Counts as solution-finder's `percent` does: the queues are cut to the pieces that the bottom `lines`
/// rows need, and one more with `hold`. `progress` hears how many queues are done, and the total.
///
/// ```
/// use tetris_bot::Bitboard;
/// use tetris_bot::perfect::{Count, count};
///
/// let four_wide_gap = Bitboard::from_rows([0b11_1111; 2]);
/// let answer = count(&four_wide_gap, 2, &"[OI],[OI]".parse()?, true, |_, _| ())?;
/// assert_eq!(answer, Count { solved: 2, total: 4 });
/// # Ok::<(), tetris_bot::perfect::Error>(())
/// ```
pub fn count(
    board: &Bitboard,
    lines: usize,
    pattern: &Pattern,
    hold: bool,
    progress: impl FnMut(u64, u64),
) -> Result<Count, Error> {
    count_within(u64::MAX, board, lines, pattern, hold, progress)
}

/// As [`count`], but fails with [`Error::OutOfSteps`] rather than take more than `steps`. A step is a
/// position looked at, or other work of about that cost, and is the same on every platform.
pub fn count_within(
    steps: u64,
    board: &Bitboard,
    lines: usize,
    pattern: &Pattern,
    hold: bool,
    mut progress: impl FnMut(u64, u64),
) -> Result<Count, Error> {
    let area = Area::new(board, lines)?;
    let queues = Queues::new(pattern, area.pieces_needed(), hold)?;
    let mut marks = Marks { queues: &queues, solved: Bits::new(queues.total()) };
    let hold_rule = if hold { HoldRule::Allowed } else { HoldRule::Never };
    let mut solver = Solver::new(Moves::default(), u64::MAX);
    solver.steps_left = steps;
    let (mut solved, total) = (0, queues.total().into());
    for index in 0..queues.total() {
        if marks.solved.has(index) {
            solved += 1;
            continue;
        }
        progress(index.into(), total);
        match solver.run(&area, Queue::new(queues.at(index)), hold_rule) {
            SearchResult::Found(placements) => {
                solved += 1;
                if hold {
                    let order: Vec<_> = placements.iter().map(|placement| placement.piece()).collect();
                    let prefixes = marks.add(queues.root(), 0, &order, None);
                    solver.steps_left = solver.steps_left.saturating_sub(prefixes / PREFIXES_A_STEP);
                }
            }
            SearchResult::Impossible => {}
            SearchResult::OutOfBudget => return Err(Error::OutOfSteps { steps, done: index.into(), total }),
        }
    }
    Ok(Count { solved, total })
}

/// The queues that are known to be solved.
struct Marks<'a> {
    queues: &'a Queues,
    solved: Bits,
}

impl Marks<'_> {
    /// Marks every queue that can play `order` by holding, and returns how many prefixes it looked at. `index` is
    /// that of the first queue with the prefix that has led to `node`.
    fn add(&mut self, node: u32, index: u32, order: &[Tetromino], held: Option<Tetromino>) -> u64 {
        if node == END {
            if order.first().is_none_or(|&last| held == Some(last)) {
                self.solved.insert(index);
            }
            return 1;
        }
        let mut prefixes = 1;
        for Edge { piece, node, offset } in self.queues.edges(node) {
            prefixes += match held {
                None => self.add(node, index + offset, order, Some(piece)),
                Some(held) if held == order[0] => self.add(node, index + offset, &order[1..], Some(piece)),
                Some(_) if piece == order[0] => self.add(node, index + offset, &order[1..], held),
                Some(_) => 0,
            };
        }
        prefixes
    }
}
