//! The part of a position that a move changes, small enough to copy for every node.

use tetris_core::modern::{Chain, Clear, MAX_RISE, Tetromino, VISIBLE_HEIGHT, WIDTH};

use super::Position;
use super::stack::Stack;
use crate::{Moves, Placement};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Situation {
    pub stack: Stack,
    /// The piece that may be played instead of the next in the queue. With nothing held this is the
    /// piece in play, since the choice is then the same.
    pub reserve: Tetromino,
    pub chain: Chain,
    pub incoming: u8,
    /// How many of the bottom rows are grey.
    pub grey: u8,
}

/// What one lock did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub clear: Clear,
    pub dug: u8,
    pub topped_out: bool,
}

impl Situation {
    pub fn new(position: &Position, reserve: Tetromino) -> Self {
        let capped = |count: u32| u8::try_from(count).unwrap_or(u8::MAX);
        Self {
            stack: Stack::of(&position.board),
            reserve,
            chain: Chain { combo: capped(position.chain.combo).into(), ..position.chain },
            incoming: capped(position.incoming),
            grey: capped(position.grey_rows),
        }
    }

    /// Lists the ways to lock either `next` or the reserve.
    pub fn generate(&self, next: Tetromino, moves: Moves, list: &mut Vec<Placement>) {
        let board = self.stack.board();
        moves.generate(&board, next, list);
        if self.reserve != next {
            moves.generate(&board, self.reserve, list);
        }
    }

    /// Locks either `next` or the reserve, and keeps the other in reserve.
    #[inline(always)]
    pub fn play(&mut self, next: Tetromino, placement: Placement) -> Outcome {
        if placement.piece() != next {
            self.reserve = next;
        }
        let mut full = 0;
        for (x, y) in placement.shape().cells {
            let (x, y) = (placement.x() + x as usize, placement.y() + y as usize);
            full |= self.stack.fill(x, y);
        }
        let lines = full.count_ones();
        let dug = (full & !u32::MAX.unbounded_shl(self.grey.into())).count_ones() as u8;
        self.stack.remove_rows(full);
        self.grey -= dug;
        let clear = self.chain.lock(lines, placement.spin(), lines > 0 && self.stack.is_empty());
        self.incoming = self.incoming.saturating_sub(clear.attack as u8);
        if lines == 0 && self.incoming > 0 {
            self.take_garbage();
        }
        let topped_out = (placement.y() >= VISIBLE_HEIGHT && lines == 0) || self.stack.blocks_entry();
        Outcome { clear, dug, topped_out }
    }

    /// A player cannot see where the hole will be, so assume the worst: under the highest column.
    #[cold]
    fn take_garbage(&mut self) {
        let rows = self.incoming.min(MAX_RISE as u8);
        let hole = (0..WIDTH).max_by_key(|&x| self.stack.columns[x]).unwrap_or(0);
        self.incoming -= rows;
        self.raise(rows, hole);
    }

    pub fn raise(&mut self, rows: u8, hole: usize) {
        self.stack.raise(rows.into(), hole);
        self.grey = self.grey.saturating_add(rows);
    }

    #[inline(always)]
    pub fn fingerprint(&self) -> u64 {
        let status = [self.reserve as u8, self.chain.b2b.into(), self.chain.combo as u8, self.incoming];
        self.stack.fingerprint() ^ u64::from(u32::from_le_bytes(status))
    }
}
