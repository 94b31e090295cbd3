//! The fewest solutions that leave no solved queue without one: a minimum set cover.
//!
//! As usual, what must be covered is a row (a queue), and what can be chosen is a column (a solution).

mod bound;
mod branch;
mod local;
mod matrix;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use crate::bits::{Bits, SparseBits, ones};
use matrix::{Matrix, Row};

/// The most entries in a matrix. It and its transpose then take 32 MB.
const MAX_ENTRIES: usize = 4_000_000;

/// A row's own record takes the room of this many entries.
const ENTRIES_A_ROW: usize = 12;

const ENTRIES_A_STEP: u64 = 40;

/// How many more entries of a matrix may be looked at.
struct Effort(u64);

impl Effort {
    fn spend(&mut self, entries: usize) {
        self.0 = self.0.saturating_sub(entries as u64);
    }

    fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

/// Returns the indices of the fewest sets found that have the same union as all, and whether no fewer can do.
pub(super) fn find(sets: Vec<SparseBits>, queues: u32, steps: u64) -> (Vec<usize>, bool) {
    let mut seen = FxHashSet::default();
    let distinct: Vec<usize> = (0..sets.len()).filter(|&index| seen.insert(&sets[index])).collect();
    if distinct.len() < 2 {
        return (distinct, true);
    }
    let Some(matrix) = matrix(&sets, &distinct) else { return (greedy(&sets, &distinct, queues), false) };
    drop(sets);
    let mut effort = Effort(steps.saturating_mul(ENTRIES_A_STEP));
    let mut fewest: Vec<usize> =
        branch::solve(matrix, &mut effort).into_iter().map(|name| name as usize).collect();
    fewest.sort_unstable();
    (fewest, !effort.is_spent())
}

/// Makes a row of each different way to be in the sets, unless those are too many.
fn matrix(sets: &[SparseBits], distinct: &[usize]) -> Option<Matrix> {
    let (mut rows, mut entries) = (FxHashSet::<Vec<u32>>::default(), 0);
    let mut block: [Vec<u32>; 32] = Default::default();
    let mut unread: Vec<_> = distinct.iter().map(|&set| sets[set].words()).collect();
    while let Some(lowest) = unread.iter().filter_map(|words| words.first()).map(|&(index, _)| index).min() {
        for (column, words) in (0..).zip(&mut unread) {
            if let [(index, word), rest @ ..] = words
                && *index == lowest
            {
                ones((*word).into()).for_each(|bit| block[bit].push(column));
                *words = rest;
            }
        }
        for row in &mut block {
            if !row.is_empty() && !rows.contains(row) {
                entries += row.len() + ENTRIES_A_ROW;
                rows.insert(row.clone());
            }
            row.clear();
        }
        if entries > MAX_ENTRIES {
            return None;
        }
    }
    // A hash table's order differs between platforms.
    let mut rows: Vec<_> = rows.into_iter().collect();
    rows.sort_unstable();
    let rows = rows.into_iter().map(|columns| Row { columns, price: 0 }).collect();
    Some(Matrix { rows, names: distinct.iter().map(|&index| index as u32).collect() })
}

/// Takes the set that adds most, again and again. A gain can only fall, so it is worked out afresh only for the best.
fn greedy(sets: &[SparseBits], distinct: &[usize], queues: u32) -> Vec<usize> {
    let mut gains: BinaryHeap<_> =
        distinct.iter().map(|&index| (sets[index].count(), Reverse(index))).collect();
    let (mut covered, mut chosen) = (Bits::new(queues), Vec::new());
    while let Some((earlier, Reverse(index))) = gains.pop() {
        match sets[index].count_outside(&covered) {
            0 => {}
            gain if gain < earlier => gains.push((gain, Reverse(index))),
            _ => {
                covered.insert_all(&sets[index]);
                chosen.push(index);
            }
        }
    }
    chosen.sort_unstable();
    chosen
}
