//! Which queues can build one set of tiles.
//!
//! What can still be done depends only on the tiles that are down and on the hand. So each such pair gets one set of
//! the ways that its queues go on, and longer sets are pasted together from shorter ones, 64 queues at a time.

use rustc_hash::FxHashMap;
use tetris_core::modern::Tetromino;

use super::builds::{Builds, Subset};
use super::supply::Hand;
use super::work::Work;
use crate::bits::SparseBits;
use crate::perfect::Error;
use crate::perfect::queues::Queues;
use crate::{Moves, Placement};

/// The most words in all the sets together: 32 MB.
const MAX_WORDS: usize = 1 << 22;

/// The most pairs of a subset and a hand: a table of 22 MB.
const MAX_PAIRS: usize = 900_000;

const WORDS_A_STEP: usize = 16;

/// Some of the ways in which a hand's queues go on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Endings {
    None,
    All,
    /// The index of a set's first word.
    At(u32),
}

/// The endings of one hand, and where its queues lie among those of the hand before.
struct Part {
    offset: u32,
    count: u32,
    endings: Endings,
}

pub(super) struct Coverage<'a> {
    pub builds: Builds,
    queues: &'a Queues,
    first_hands: Vec<(u32, Hand)>,
    known: FxHashMap<(Subset, Hand), Endings>,
    words: Vec<u64>,
    /// The parts that are still to be joined, at every depth.
    parts: Vec<Part>,
}

impl<'a> Coverage<'a> {
    pub fn new(builds: Builds, queues: &'a Queues, hold: bool) -> Self {
        let (known, words, parts) = Default::default();
        Self { builds, queues, first_hands: Hand::first(queues, hold), known, words, parts }
    }

    /// The queues that build the tiles of [`Self::builds`], if there are any.
    pub fn find(&mut self, work: &mut Work) -> Result<Option<SparseBits>, Error> {
        self.known.clear();
        self.words.clear();
        for index in 0..self.first_hands.len() {
            let (offset, hand) = self.first_hands[index];
            self.push_part(Subset::EMPTY, hand, offset, work)?;
        }
        Ok(match self.join(0, self.queues.total(), work)? {
            Endings::At(start) => Some(SparseBits::new(&self.words[start as usize..])),
            _ => None,
        })
    }

    fn push_part(&mut self, subset: Subset, hand: Hand, offset: u32, work: &mut Work) -> Result<(), Error> {
        let endings = self.endings(subset, hand, work)?;
        if endings != Endings::None {
            self.parts.push(Part { offset, count: self.queues.count(hand.node), endings });
        }
        Ok(())
    }

    fn endings(&mut self, subset: Subset, hand: Hand, work: &mut Work) -> Result<Endings, Error> {
        if self.builds.is_whole(subset) {
            return Ok(Endings::All);
        }
        if let Some(&known) = self.known.get(&(subset, hand)) {
            return Ok(known);
        }
        let first_part = self.parts.len();
        for play in hand.plays(self.queues) {
            for tile in self.builds.ready(subset, play.piece) {
                let next = self.builds.after(subset, tile, work)?;
                self.push_part(next, play.hand, play.offset, work)?;
            }
        }
        let endings = self.join(first_part, self.queues.count(hand.node), work)?;
        self.known.insert((subset, hand), endings);
        Ok(endings)
    }

    /// Takes the parts from `first_part` on, and makes one set of them, among `count` queues.
    fn join(&mut self, first_part: usize, count: u32, work: &mut Work) -> Result<Endings, Error> {
        let (start, parts) = (self.words.len(), self.parts.len() - first_part);
        let length = if parts == 0 { 0 } else { count.div_ceil(64) as usize };
        work.spend(2 + parts / 2 + length / WORDS_A_STEP)?;
        if start + length > MAX_WORDS || self.known.len() >= MAX_PAIRS {
            return Err(Error::OutOfMemory);
        }
        self.words.resize(start + length, 0);
        let (earlier, set) = self.words.split_at_mut(start);
        for Part { offset, count, endings } in self.parts.drain(first_part..) {
            let (target, shift) = (&mut set[offset as usize / 64..], offset % 64);
            for index in 0..count.div_ceil(64) as usize {
                let word = match endings {
                    Endings::At(start) => earlier[start as usize + index],
                    _ => u64::MAX >> 64u32.saturating_sub(count - 64 * index as u32),
                };
                target[index] |= word << shift;
                if let Some(next) = target.get_mut(index + 1) {
                    *next |= word >> 1 >> (63 - shift);
                }
            }
        }
        Ok(if parts == 0 { Endings::None } else { Endings::At(start as u32) })
    }

    /// The moves by which a queue that [`find`](Self::find) has just given builds the tiles.
    pub fn moves(&mut self, queue: u32, work: &mut Work) -> Result<Vec<Placement>, Error> {
        let &(offset, mut hand) =
            self.first_hands.iter().rfind(|&&(offset, _)| offset <= queue).expect("the first offset is 0");
        let (mut subset, mut ending, mut moves) = (Subset::EMPTY, queue - offset, Vec::new());
        'moves: while !self.builds.is_whole(subset) {
            for play in hand.plays(self.queues) {
                let rest = ending.wrapping_sub(play.offset);
                if rest >= self.queues.count(play.hand.node) {
                    continue;
                }
                for tile in self.builds.ready(subset, play.piece) {
                    let next = self.builds.after(subset, tile, work)?;
                    let goes_on = match self.endings(next, play.hand, work)? {
                        Endings::At(start) => {
                            self.words[(start + rest / 64) as usize] >> (rest % 64) & 1 == 1
                        }
                        endings => endings == Endings::All,
                    };
                    if goes_on {
                        moves.push(self.with_best_spin(subset, tile));
                        (subset, hand, ending) = (next, play.hand, rest);
                        continue 'moves;
                    }
                }
            }
            unreachable!("an ending is in a set only if it is in one of the set's parts");
        }
        Ok(moves)
    }

    fn with_best_spin(&self, subset: Subset, tile: usize) -> Placement {
        let cells = self.builds.placement(subset, tile);
        if cells.piece() != Tetromino::T {
            return cells;
        }
        let ways = Moves::default().placements(self.builds.board(subset), Tetromino::T).into_iter();
        ways.filter(|way| way.with_spin(cells.spin()) == cells).max_by_key(|way| way.spin()).unwrap_or(cells)
    }
}
