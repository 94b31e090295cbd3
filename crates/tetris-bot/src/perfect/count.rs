//! How many of a pattern's queues can clear the box.

use tetris_core::modern::Tetromino;

use super::pattern::{Slot, bit, members};
use super::search::{Outcome, Queue, Search};
use super::{Area, Error, HoldRule, Pattern};
use crate::{Bitboard, Moves};

/// Room for two whole bags, which make 25,401,600.
pub const MAX_QUEUES: u64 = 50_000_000;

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
    mut progress: impl FnMut(u64, u64),
) -> Result<Count, Error> {
    let area = Area::new(board, lines)?;
    let mut queues = Queues::new(pattern, area.pieces_needed(), hold)?;
    let hold_rule = if hold { HoldRule::Allowed } else { HoldRule::Never };
    let mut search = Search::new(Moves::default(), u64::MAX);
    let mut solved = 0;
    for index in 0..queues.total {
        if queues.is_marked(index) {
            solved += 1;
            continue;
        }
        progress(index, queues.total);
        if let Outcome::Found(placements) = search.run(&area, queues.at(index), hold_rule) {
            solved += 1;
            if hold {
                let order: Vec<_> = placements.iter().map(|placement| placement.piece()).collect();
                queues.mark_all_that_play(&order, None, Prefix::default());
            }
        }
    }
    Ok(Count { solved, total: queues.total })
}

/// A pattern's queues, numbered in dictionary order, with a mark for those known to be solved.
struct Queues<'a> {
    slots: &'a [Slot],
    total: u64,
    marks: Vec<u64>,
}

/// The start of a queue.
#[derive(Clone, Copy, Default)]
struct Prefix {
    length: usize,
    /// Its number among the prefixes of this length.
    index: u64,
    /// The pieces of its latest part that it has not used.
    unused: u8,
}

impl<'a> Queues<'a> {
    fn new(pattern: &'a Pattern, needed: usize, hold: bool) -> Result<Self, Error> {
        let length = pattern.slots.len().min(needed + usize::from(hold));
        if length < needed {
            return Err(Error::PatternTooShort { length, needed });
        }
        let slots = &pattern.slots[..length];
        let total = slots.iter().fold(1u64, |total, slot| total.saturating_mul(slot.choices()));
        if total > MAX_QUEUES {
            return Err(Error::TooManyQueues { length });
        }
        Ok(Self { slots, total, marks: vec![0; total.div_ceil(64) as usize] })
    }

    fn at(&self, index: u64) -> Queue {
        let (mut span, mut unused) = (self.total, 0);
        let pieces = self.slots.iter().filter_map(|slot| {
            span /= slot.choices();
            let allowed = slot.allowed(unused);
            let piece = members(allowed).nth((index / span % slot.choices()) as usize)?;
            unused = allowed ^ bit(piece);
            Some(piece)
        });
        Queue::new(pieces)
    }

    fn is_marked(&self, index: u64) -> bool {
        self.marks[index as usize / 64] >> (index % 64) & 1 == 1
    }

    /// Marks every queue that starts with `prefix` and, with `held` in hand, can go on to play `order`.
    fn mark_all_that_play(&mut self, order: &[Tetromino], held: Option<Tetromino>, prefix: Prefix) {
        let Some(slot) = self.slots.get(prefix.length) else {
            if order.first().is_none_or(|&last| held == Some(last)) {
                self.marks[prefix.index as usize / 64] |= 1 << (prefix.index % 64);
            }
            return;
        };
        let allowed = slot.allowed(prefix.unused);
        for (rank, piece) in (0..).zip(members(allowed)) {
            let index = prefix.index * slot.choices() + rank;
            let longer = Prefix { length: prefix.length + 1, index, unused: allowed ^ bit(piece) };
            match held {
                None => self.mark_all_that_play(order, Some(piece), longer),
                Some(held) if held == order[0] => self.mark_all_that_play(&order[1..], Some(piece), longer),
                Some(_) if piece == order[0] => self.mark_all_that_play(&order[1..], held, longer),
                Some(_) => {}
            }
        }
    }
}
