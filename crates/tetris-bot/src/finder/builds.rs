//! The orders in which one set of tiles can be built. The board depends only on which tiles are down, so the orders
//! are the paths through a graph of subsets, which is made as far as it is used.

use rustc_hash::{FxHashMap, FxHashSet};
use tetris_core::modern::Tetromino;

use super::stage::{Stage, Tile};
use super::supply::{Supply, Turn};
use super::work::Work;
use crate::bits::ones;
use crate::perfect::Error;
use crate::{Bitboard, Placement};

/// The most subsets of one set that are kept: 20 MB.
const MAX_SUBSETS: usize = 1 << 17;

const MAX_DEAD_ENDS: usize = 450_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Order {
    Any,
    /// The last tile must also be played last.
    LastTileLast,
}

/// The index of a set of tiles that are down.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Subset(u32);

impl Subset {
    pub const EMPTY: Self = Self(0);
}

struct Node {
    stage: Stage,
    /// The tiles that are still to be played, a bit for each.
    left: u64,
    /// Those of them that may be playable now, and those that have proved to be.
    untested: u64,
    ready: u64,
}

pub(super) struct Builds {
    start: Stage,
    tiles: Vec<Tile>,
    /// The tiles of each piece, and the one that waits for all the others, as bits.
    by_piece: [u64; 7],
    last: u64,
    nodes: Vec<Node>,
    known: FxHashMap<u64, Subset>,
    dead_ends: FxHashSet<(Subset, Turn)>,
    list: Vec<Placement>,
}

impl Builds {
    pub fn new(board: &Bitboard) -> Self {
        let (tiles, by_piece, last, nodes, known, dead_ends, list) = Default::default();
        Self { start: Stage::new(board), tiles, by_piece, last, nodes, known, dead_ends, list }
    }

    /// Starts afresh with fewer than 64 tiles.
    pub fn reset(&mut self, tiles: &[Tile], order: Order) {
        tiles.clone_into(&mut self.tiles);
        self.by_piece = [0; 7];
        for (index, tile) in tiles.iter().enumerate() {
            self.by_piece[tile.piece as usize] |= 1 << index;
        }
        self.last = u64::from(order == Order::LastTileLast) << tiles.len() >> 1;
        self.nodes.clear();
        self.known.clear();
        self.dead_ends.clear();
        self.push(self.start, (1 << tiles.len()) - 1);
    }

    fn push(&mut self, stage: Stage, left: u64) {
        let untested = if left == self.last { left } else { left & !self.last };
        self.nodes.push(Node { stage, left, untested, ready: 0 });
    }

    fn node(&self, subset: Subset) -> &Node {
        &self.nodes[subset.0 as usize]
    }

    pub fn is_whole(&self, subset: Subset) -> bool {
        self.node(subset).left == 0
    }

    /// The indices of the tiles of `piece` that can be played next.
    pub fn ready(&mut self, subset: Subset, piece: Tetromino) -> impl Iterator<Item = usize> + use<> {
        let (node, tiles) = (&mut self.nodes[subset.0 as usize], self.by_piece[piece as usize]);
        for index in ones(node.untested & tiles) {
            let placement = node.stage.placement(self.tiles[index]);
            node.ready |=
                u64::from(placement.is_some_and(|at| node.stage.can_lock(at, &mut self.list))) << index;
        }
        node.untested &= !tiles;
        ones(node.ready & tiles)
    }

    /// Where a ready tile goes.
    pub fn placement(&self, subset: Subset, tile: usize) -> Placement {
        self.node(subset).stage.placement(self.tiles[tile]).expect("a ready tile has a place")
    }

    pub fn board(&self, subset: Subset) -> &Bitboard {
        &self.node(subset).stage.board
    }

    /// The subset with one more tile, which is ready.
    pub fn after(&mut self, subset: Subset, tile: usize, work: &mut Work) -> Result<Subset, Error> {
        let left = self.node(subset).left ^ 1 << tile;
        if let Some(&known) = self.known.get(&left) {
            return Ok(known);
        }
        work.spend(2 + self.tiles.len() / 8)?;
        if self.nodes.len() == MAX_SUBSETS {
            return Err(Error::OutOfMemory);
        }
        let next = Subset(self.nodes.len() as u32);
        self.known.insert(left, next);
        self.push(self.node(subset).stage.after(self.placement(subset, tile)), left);
        Ok(next)
    }

    /// Whether any queue can play the rest of the tiles. This costs far less than finding which can.
    pub fn can_finish(
        &mut self,
        subset: Subset,
        turn: Turn,
        supply: &mut Supply,
        work: &mut Work,
    ) -> Result<bool, Error> {
        if self.is_whole(subset) {
            return Ok(true);
        }
        if self.dead_ends.len() == MAX_DEAD_ENDS {
            return Err(Error::OutOfMemory);
        }
        if !self.dead_ends.insert((subset, turn)) {
            return Ok(false);
        }
        work.spend(2)?;
        let turns = supply.after(turn, work)?;
        for (piece, turn) in Tetromino::ALL.into_iter().zip(turns) {
            let Some(turn) = turn else { continue };
            for tile in self.ready(subset, piece) {
                let next = self.after(subset, tile, work)?;
                if self.can_finish(next, turn, supply, work)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
