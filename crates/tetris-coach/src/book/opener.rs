//! One opener of the book, and how often a first bag can build it.

use std::fmt;
use std::sync::Arc;

use tetris_bot::Placement;
use tetris_core::modern::Tetromino;

use super::progress::{Progress, StageSearch};
use super::variation::Variation;

/// A named way to play the first bags. Cloning one is cheap.
#[derive(Clone, PartialEq, Eq)]
pub struct Opener {
    name: Arc<str>,
    bags: u32,
    /// Every way from an empty board through its diagrams, and then the mirror of each.
    variations: Arc<[Arc<Variation>]>,
}

impl Opener {
    /// How many orders a bag has.
    pub const BAGS: u32 = 5040;

    pub(super) fn new(name: &str, bags: u32, variations: Vec<Variation>) -> Opener {
        let mirrors: Vec<_> = variations.iter().map(Variation::mirrored).collect();
        Opener {
            name: name.into(),
            bags,
            variations: variations.into_iter().chain(mirrors).map(Arc::new).collect(),
        }
    }

    /// Makes an opener of lines that are played from an empty board. A line that stops short of the first one's first bag is
    /// taken for an aside, and left out.
    pub fn from_lines(name: &str, bags: u32, lines: &[Vec<Placement>]) -> Opener {
        let mut variations: Vec<_> = lines.iter().map(|line| Variation::of_line(line)).collect();
        let least = variations.first().map_or(0, |first| first.first_stage().len());
        variations.retain(|variation| variation.parts.len() >= least);
        Opener::new(name, bags, variations)
    }

    /// A player's progress is stored under this name, so it must never change.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The empty board, once for each variation. The first is the usual one.
    pub fn starts(&self) -> impl Iterator<Item = Progress> {
        self.variations.iter().cloned().map(Progress::new)
    }

    /// One of the [`starts`](Self::starts) for each different first stage.
    pub fn first_stages(&self) -> Vec<Progress> {
        let mut distinct: Vec<Progress> = Vec::new();
        for start in self.starts() {
            if !distinct.iter().any(|known| known.begins_as(&start)) {
                distinct.push(start);
            }
        }
        distinct
    }

    /// What [`bags_that_build`] gives for its first stages. That takes a while to count, so the book's text has it.
    pub fn bags(&self) -> u32 {
        self.bags
    }
}

impl fmt::Debug for Opener {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_tuple("Opener").field(&self.name).finish()
    }
}

/// How many of the [`Opener::BAGS`] first bags can finish the stage of one of these starts, with hold.
pub fn bags_that_build(starts: &[Progress]) -> u32 {
    let mut searches: Vec<_> = starts.iter().map(StageSearch::new).collect();
    let builds = |&index: &u32| searches.iter_mut().any(|search| search.finish(None, &bag(index)).is_some());
    (0..Opener::BAGS).filter(builds).count() as u32
}

/// Each order of a bag has an index below [`Opener::BAGS`].
fn bag(mut index: u32) -> [Tetromino; 7] {
    let mut bag = Tetromino::ALL;
    for last in 1..7 {
        bag.swap(last as usize, (index % (last + 1)) as usize);
        index /= last + 1;
    }
    bag
}
