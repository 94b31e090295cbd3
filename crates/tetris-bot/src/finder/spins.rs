//! The T-spins that can be made from a board.
//!
//! The search plays one piece before the T, then two, and so on. It carries the slots that can still be made ready
//! in time and have no smaller solution, and turns back when none is left.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tetris_core::modern::Tetromino;

use super::builds::Order;
use super::findings::Collector;
use super::slots::{Filled, Slot};
use super::stage::{Stage, Tile, mix};
use super::supply::{Supply, Turn};
use super::work::{WHOLE, Work};
use crate::perfect::Error;
use crate::{Moves, Placement};

/// The most sets of tiles that are remembered: a table of 38 MB.
const MAX_VISITED: usize = 3_600_000;

/// One more piece makes the search about this many times as long.
const GROWTH: u64 = 16;

const SLOTS_A_STEP: usize = 16;

struct Search<'a, 'b, 'c> {
    filled: Filled,
    tiles: Vec<Tile>,
    /// The key of every subset of `tiles`. Those with the latest tile are the second half.
    keys: Vec<u64>,
    /// The slots that are still possible, at every depth.
    slots: Vec<Slot>,
    /// The placements still to be tried, at every depth.
    open: Vec<Placement>,
    list: Vec<Placement>,
    visited: FxHashSet<u64>,
    /// The keys of the solutions, each with its T.
    found: FxHashSet<u64>,
    /// Whether a T can come after exactly so many more pieces.
    has_t: FxHashMap<(Turn, usize), bool>,
    supply: Supply<'a>,
    collector: &'a mut Collector<'b>,
    work: &'a mut Work<'c>,
}

pub(super) fn collect(
    start: &Stage,
    lines: u8,
    most_pieces: usize,
    supply: Supply,
    collector: &mut Collector,
    work: &mut Work,
) -> Result<(), Error> {
    let (tiles, slots, open, list, visited, found, has_t) = Default::default();
    let (filled, keys) = (Filled::new(&start.board), vec![0]);
    let mut search =
        Search { filled, tiles, keys, slots, open, list, visited, found, has_t, supply, collector, work };
    for before in 0..most_pieces {
        search.slots = Slot::all(&start.board, lines, before);
        search.slots.retain(|slot| !search.found.contains(&slot.tile.key()));
        search.visited.clear();
        if search.has_t(Turn::FIRST, before)? {
            let share = WHOLE / GROWTH.pow((most_pieces - 1 - before) as u32) - search.work.done;
            search.visit(start, Turn::FIRST, 0..search.slots.len(), before, share)?;
        }
    }
    Ok(())
}

impl Search<'_, '_, '_> {
    fn has_t(&mut self, turn: Turn, before: usize) -> Result<bool, Error> {
        let turns = self.supply.after(turn, self.work)?;
        if before == 0 {
            return Ok(turns[Tetromino::T as usize].is_some());
        }
        if let Some(&known) = self.has_t.get(&(turn, before)) {
            return Ok(known);
        }
        let mut has_t = false;
        for next in turns.into_iter().flatten() {
            has_t = has_t || self.has_t(next, before - 1)?;
        }
        self.has_t.insert((turn, before), has_t);
        Ok(has_t)
    }

    /// `before` pieces are still to come before the T.
    fn visit(
        &mut self,
        stage: &Stage,
        turn: Turn,
        slots: Range<usize>,
        before: usize,
        share: u64,
    ) -> Result<(), Error> {
        if before == 0 {
            return slots.into_iter().try_for_each(|index| self.spin(stage, self.slots[index]));
        }
        let (start, turns) = (self.open.len(), self.supply.after(turn, self.work)?);
        for (piece, next) in Tetromino::ALL.into_iter().zip(turns) {
            if let Some(next) = next
                && self.has_t(next, before - 1)?
            {
                Moves::default().generate_without_spins(&stage.board, piece, &mut self.open);
            }
        }
        let (done, branches) = (self.work.done, self.open.len() - start);
        self.work.spend(4 + branches * (4 + slots.len()) / SLOTS_A_STEP)?;
        for branch in 0..branches {
            let placement = self.open[start + branch];
            if let (Some(tile), Some(turn)) = (stage.tile(placement), turns[placement.piece() as usize])
                && let Some(slots) = self.narrow(slots.clone(), tile, before - 1)
            {
                if self.push(tile, turn, before - 1)? {
                    let share = share / branches as u64;
                    self.visit(&stage.after(placement), turn, slots.clone(), before - 1, share)?;
                }
                self.pop(tile);
                self.work.done = done + share * (branch + 1) as u64 / branches as u64;
            }
            self.slots.truncate(slots.end);
        }
        self.open.truncate(start);
        Ok(())
    }

    /// Lists those of `slots` that are still possible after `tile`, if any are.
    fn narrow(&mut self, slots: Range<usize>, tile: Tile, before: usize) -> Option<Range<usize>> {
        self.filled.toggle(tile);
        for index in slots.clone() {
            let slot = &self.slots[index];
            let is_solved = || {
                let key = tile.key().wrapping_add(slot.tile.key());
                self.keys.iter().any(|subset| self.found.contains(&subset.wrapping_add(key)))
            };
            // With no piece to come, the corners are the cheaper test, and so this one waits.
            if slot
                .missing(&self.filled, before)
                .is_some_and(|missing| missing > 0 || before == 0 || !is_solved())
            {
                self.slots.push(*slot);
            }
        }
        self.filled.toggle(tile);
        Some(slots.end..self.slots.len()).filter(|slots| !slots.is_empty())
    }

    /// Puts a tile down, and returns whether the search has still to go on from there.
    fn push(&mut self, tile: Tile, turn: Turn, before: usize) -> Result<bool, Error> {
        self.work.spend(1)?;
        self.filled.toggle(tile);
        self.tiles.push(tile);
        let (count, key) = (self.keys.len(), tile.key());
        self.keys.extend_from_within(..);
        self.keys[count..].iter_mut().for_each(|subset| *subset = subset.wrapping_add(key));
        if self.visited.len() == MAX_VISITED {
            self.visited.clear();
        }
        Ok(before == 0 || self.visited.insert(self.keys[2 * count - 1] ^ mix(turn.0.into())))
    }

    fn pop(&mut self, tile: Tile) {
        self.filled.toggle(tile);
        self.tiles.pop();
        self.keys.truncate(self.keys.len() / 2);
    }

    /// Adds the tiles as a solution, if the T can spin into the slot and no part of them was enough for that.
    fn spin(&mut self, stage: &Stage, slot: Slot) -> Result<(), Error> {
        let Some(spin) = slot.cornered(stage) else { return Ok(()) };
        self.work.spend(3)?;
        let key = slot.tile.key();
        let mut subsets = self.keys[self.keys.len() / 2..].iter().map(|subset| subset.wrapping_add(key));
        if subsets.any(|key| self.found.contains(&key))
            || !slot.can_spin(stage, spin, Moves::default(), &mut self.list)
        {
            return Ok(());
        }
        self.found.insert(self.keys[self.keys.len() - 1].wrapping_add(key));
        self.collector.add(&[&self.tiles[..], &[slot.tile]].concat(), Order::LastTileLast, self.work)
    }
}
