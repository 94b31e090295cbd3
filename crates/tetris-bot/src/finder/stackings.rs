//! The perfect clears of a high box, found by playing every piece that the pattern can give.

use rustc_hash::FxHashSet;
use tetris_core::modern::Tetromino;

use super::builds::Order;
use super::findings::Collector;
use super::stage::{Stage, Tile, mix};
use super::supply::{Supply, Turn};
use super::work::{WHOLE, Work};
use crate::perfect::tiling::splits_evenly;
use crate::perfect::{Area, Error, MAX_LINES};
use crate::{Moves, Placement};

/// The most entries in a table: 43 MB for the dead ends.
const MAX_KNOWN: usize = 900_000;

struct Search<'a, 'b, 'c> {
    dead_ends: FxHashSet<([u16; MAX_LINES], u8, Turn)>,
    /// The keys of the sets of tiles that have been followed to a solution, each with its turn.
    visited: FxHashSet<u64>,
    /// The keys of the solutions.
    found: FxHashSet<u64>,
    tiles: Vec<Tile>,
    /// The placements still to be tried, at every depth.
    open: Vec<Placement>,
    supply: Supply<'a>,
    collector: &'a mut Collector<'b>,
    work: &'a mut Work<'c>,
}

pub(super) fn collect(
    area: &Area,
    supply: Supply,
    collector: &mut Collector,
    work: &mut Work,
) -> Result<(), Error> {
    let (dead_ends, visited, found, tiles, open) = Default::default();
    let mut search = Search { dead_ends, visited, found, tiles, open, supply, collector, work };
    search.visit(&Stage::new(&area.board), Turn::FIRST, area.lines, 0, WHOLE).map(drop)
}

impl Search<'_, '_, '_> {
    /// Returns whether the box can be cleared from here. `key` is the sum of the tiles' keys.
    fn visit(
        &mut self,
        stage: &Stage,
        turn: Turn,
        lines: usize,
        key: u64,
        share: u64,
    ) -> Result<bool, Error> {
        self.work.spend(3)?;
        if lines == 0 {
            if self.found.insert(key) {
                self.collector.add(&self.tiles, Order::Any, self.work)?;
            }
            return Ok(true);
        }
        let position = (std::array::from_fn(|y| stage.board.rows()[y]), lines as u8, turn);
        if !splits_evenly(&Area { board: stage.board, lines }) || self.dead_ends.contains(&position) {
            return Ok(false);
        }
        let visit = key ^ mix(turn.0.into());
        if self.visited.contains(&visit) {
            return Ok(true);
        }
        let is_solved = self.play_each(stage, turn, lines, key, share)?;
        if self.dead_ends.len() == MAX_KNOWN {
            self.dead_ends.clear();
        }
        if self.visited.len() == MAX_KNOWN {
            self.visited.clear();
        }
        if is_solved {
            self.visited.insert(visit);
        } else {
            self.dead_ends.insert(position);
        }
        Ok(is_solved)
    }

    fn play_each(
        &mut self,
        stage: &Stage,
        turn: Turn,
        lines: usize,
        key: u64,
        share: u64,
    ) -> Result<bool, Error> {
        let (start, turns) = (self.open.len(), self.supply.after(turn, self.work)?);
        for piece in Tetromino::ALL.into_iter().filter(|&piece| turns[piece as usize].is_some()) {
            self.work.spend(4)?;
            Moves::default().generate_without_spins(&stage.board, piece, &mut self.open);
        }
        self.open.extract_if(start.., |placement| placement.top() > lines).for_each(drop);
        let (done, branches) = (self.work.done, (self.open.len() - start) as u64);
        let mut is_solved = false;
        for branch in 0..branches {
            let placement = self.open[start + branch as usize];
            let (Some(tile), Some(turn)) = (stage.tile(placement), turns[placement.piece() as usize]) else {
                continue;
            };
            let next = stage.after(placement);
            let lines = lines + stage.cleared() - next.cleared();
            self.tiles.push(tile);
            is_solved |= self.visit(&next, turn, lines, key.wrapping_add(tile.key()), share / branches)?;
            self.tiles.pop();
            self.work.done = done + share * (branch + 1) / branches;
        }
        self.open.truncate(start);
        Ok(is_solved)
    }
}
