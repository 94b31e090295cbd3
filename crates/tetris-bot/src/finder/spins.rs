//! The T-spins that can be made from a board.
//!
//! The search plays one piece before the T, then two, and so on. It carries the slots that can still be made ready
//! in time and have no smaller solution, and turns back when none is left.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use tetris_core::modern::Tetromino;

use super::builds::Order;
use super::findings::Collector;
use super::finishing::useful_cells;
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

const SLOTS_A_STEP: usize = 2;

struct Search<'a, 'b, 'c> {
    filled: Filled,
    tiles: Vec<Tile>,
    /// The key of every subset of `tiles`. That of the whole set is last.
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
        search.slots.retain(|slot| !search.found.contains(&slot.key()));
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
            return self.spin(stage, slots);
        }
        let (start, turns) = (self.open.len(), self.supply.after(turn, self.work)?);
        self.list_placements(stage, turn, slots.clone(), before)?;
        let (done, branches) = (self.work.done, (self.open.len() - start) as u64);
        for branch in 0..branches {
            let placement = self.open[start + branch as usize];
            let (Some(tile), Some(turn)) = (stage.tile(placement), turns[placement.piece() as usize]) else {
                continue;
            };
            if self.visited.len() == MAX_VISITED {
                self.visited.clear();
            }
            self.work.spend(1)?;
            let (key, count) = (tile.key(), self.keys.len());
            if before > 1 && !self.visited.insert(self.keys[count - 1].wrapping_add(key) ^ mix(turn.0.into()))
            {
                continue;
            }
            self.work.spend(slots.len() / SLOTS_A_STEP)?;
            self.filled.toggle(tile);
            self.narrow(slots.clone(), key, before - 1);
            if self.slots.len() > slots.end {
                self.keys.extend_from_within(..);
                self.keys[count..].iter_mut().for_each(|subset| *subset = subset.wrapping_add(key));
                self.tiles.push(tile);
                self.visit(
                    &stage.after(placement),
                    turn,
                    slots.end..self.slots.len(),
                    before - 1,
                    share / branches,
                )?;
                self.tiles.pop();
                self.keys.truncate(count);
                self.slots.truncate(slots.end);
                self.work.done = done + share * (branch + 1) / branches;
            }
            self.filled.toggle(tile);
        }
        self.open.truncate(start);
        Ok(())
    }

    /// Adds the placements that are worth trying to `open`.
    fn list_placements(
        &mut self,
        stage: &Stage,
        turn: Turn,
        slots: Range<usize>,
        before: usize,
    ) -> Result<(), Error> {
        let (start, turns) = (self.open.len(), self.supply.after(turn, self.work)?);
        self.work.spend(12 + slots.len())?;
        for (piece, next) in Tetromino::ALL.into_iter().zip(turns) {
            if let Some(next) = next
                && self.has_t(next, before - 1)?
            {
                Moves::default().generate_without_spins(&stage.board, piece, &mut self.open);
            }
        }
        // If a slot is ready but the T has not come, any piece is of use, since it brings the T nearer.
        let is_waiting = |search: &mut Self| {
            turns[Tetromino::T as usize].is_none() && !search.ready(stage, slots.clone()).is_empty()
        };
        if before == 1 && !is_waiting(self) {
            let useful = useful_cells(stage, &self.filled, &self.slots[slots]);
            let is_useless = |&mut at: &mut _| useful.fits(at) && !stage.board.would_clear(at);
            self.open.extract_if(start.., is_useless).for_each(drop);
        }
        Ok(())
    }

    /// Appends those of `slots` that are still possible now that the tile with this key is down.
    fn narrow(&mut self, slots: Range<usize>, key: u64, before: usize) {
        for index in slots {
            let slot = &self.slots[index];
            let is_solved = || {
                let key = key.wrapping_add(slot.key());
                self.keys.iter().any(|subset| self.found.contains(&subset.wrapping_add(key)))
            };
            if slot.missing(&self.filled, before).is_some_and(|missing| missing > 0 || !is_solved()) {
                self.slots.push(*slot);
            }
        }
    }

    /// Those of `slots` that a T can spin into now.
    fn ready(&mut self, stage: &Stage, slots: Range<usize>) -> Vec<Slot> {
        self.list.clear();
        let is_ready = |slot: &&Slot| {
            let Some(spin) = slot.missing(&self.filled, 0).and_then(|_| slot.cornered(stage)) else {
                return false;
            };
            if self.list.is_empty() {
                Moves::default().generate(&stage.board, Tetromino::T, &mut self.list);
            }
            slot.is_made(stage, spin, &self.list)
        };
        self.slots[slots].iter().filter(is_ready).copied().collect()
    }

    /// Adds a solution for each slot that is ready.
    fn spin(&mut self, stage: &Stage, slots: Range<usize>) -> Result<(), Error> {
        self.work.spend(4)?;
        for slot in self.ready(stage, slots) {
            self.found.insert(self.keys[self.keys.len() - 1].wrapping_add(slot.key()));
            self.collector.add(&[&self.tiles[..], &[slot.tile]].concat(), Order::LastTileLast, self.work)?;
        }
        Ok(())
    }
}
