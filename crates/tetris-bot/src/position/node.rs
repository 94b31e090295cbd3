//! The part of a position that a move changes, small enough to copy for every node.

use serde::{Deserialize, Serialize};
use tetris_core::modern::{
    Chain, Clear, DIG_ROWS_ON_BOARD, LockResult, MAX_RISE, Tetromino, VISIBLE_HEIGHT, WIDTH,
};

use super::rules::{OpeningPhase, Rules};
use super::stack::Stack;
use crate::Placement;
use crate::movegen::Movement;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NodeState {
    pub stack: Stack,
    /// The piece that may be played instead of the next in the queue. With nothing held this is the
    /// piece in play, since the choice is then the same.
    pub reserve: Tetromino,
    pub combo: u8,
    /// This stops at 1 under a scoring that ignores a streak's length, so that more positions count as the same.
    pub streak: u8,
    pub opening: OpeningPhase,
    pub incoming: u8,
    /// How many of the bottom rows are grey.
    pub grey: u8,
}

/// What one move did, in the search's model of the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveResult {
    pub clear: Clear,
    /// How many grey rows it cleared.
    pub dug: u8,
    /// The queued garbage that rose after it.
    pub rise: Rise,
    /// Whether it ended the game, or left some piece with no room to appear.
    pub topped_out: bool,
}

/// Rows of garbage that rise together, and the column in which they are taken to be open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rise {
    pub rows: u8,
    pub hole: u8,
}

#[inline(always)]
pub(super) fn capped(count: u32) -> u8 {
    u8::try_from(count).unwrap_or(u8::MAX)
}

#[inline(always)]
pub(super) fn streak_that_counts(run: Chain, rules: &Rules) -> u8 {
    if rules.counts_streak() { capped(run.streak) } else { (run.streak > 0).into() }
}

impl NodeState {
    /// Lists the ways to lock either `next` or the reserve.
    pub fn generate(&self, next: Tetromino, movement: Movement, list: &mut Vec<Placement>) {
        let board = self.stack.board();
        movement.generate(&board, next, list);
        if self.reserve != next {
            movement.generate(&board, self.reserve, list);
        }
    }

    /// Locks either `next` or the reserve, and keeps the other in reserve.
    #[inline(always)]
    pub fn play(&mut self, next: Tetromino, placement: Placement, rules: &Rules) -> MoveResult {
        if placement.piece() != next {
            self.reserve = next;
        }
        let mut full = 0;
        for (x, y) in placement.footprint().cells {
            let (x, y) = (placement.x() + x as usize, placement.y() + y as usize);
            full |= self.stack.fill(x, y);
        }
        let lines = full.count_ones();
        let dug = (full & !u32::MAX.unbounded_shl(self.grey.into())).count_ones() as u8;
        self.stack.remove_rows(full);
        self.grey -= dug;
        let perfect = lines > 0 && self.stack.is_empty();
        let clear =
            self.score(LockResult { lines, spin: placement.spin(), perfect, cleared_grey: dug > 0 }, rules);
        let rise = if lines == 0 && self.incoming > 0 { self.take_garbage() } else { Rise::default() };
        let is_out_of_view = lines == 0 && placement.y() >= VISIBLE_HEIGHT + rules.headroom as usize;
        // Dig's new rows are left out, since their holes are unknown and out of reach, but they do lift the stack.
        let lift = DIG_ROWS_ON_BOARD.saturating_sub(self.grey.into()).min(rules.grey_rows_to_come.into());
        let is_blocked = self.stack.blocks_row(VISIBLE_HEIGHT as u32 + rules.headroom - lift);
        MoveResult { clear, dug, rise, topped_out: is_out_of_view || is_blocked }
    }

    #[inline(always)]
    fn score(&mut self, result: LockResult, rules: &Rules) -> Clear {
        let mut run = Chain { combo: self.combo.into(), streak: self.streak.into() };
        let attack = rules.scoring.attack(&mut run, result, rules.multiplier);
        self.combo = capped(run.combo);
        if result.lines > 0 {
            self.streak = streak_that_counts(run, rules);
        }
        self.incoming = self.opening.cancel(self.incoming.into(), attack) as u8;
        Clear::new(result, run, attack.total())
    }

    /// A player cannot see where the hole will be, so assume the worst: under the highest column.
    #[cold]
    fn take_garbage(&mut self) -> Rise {
        let rows = self.incoming.min(MAX_RISE as u8);
        let hole = (0..WIDTH).max_by_key(|&x| self.stack.columns[x]).unwrap_or(0);
        self.incoming -= rows;
        self.raise(rows, hole);
        Rise { rows, hole: hole as u8 }
    }

    pub fn raise(&mut self, rows: u8, hole: usize) {
        self.stack.raise(rows.into(), hole);
        self.grey = self.grey.saturating_add(rows);
    }

    #[inline(always)]
    pub fn fingerprint(&self) -> u64 {
        let status = [self.reserve as u8, self.streak, self.combo, self.incoming];
        self.stack.fingerprint() ^ u64::from(u32::from_le_bytes(status))
    }
}
