//! Grey rows: those an opponent sends, and those that Dig deals.

use std::collections::VecDeque;

use oorandom::Rand32;

use super::WIDTH;
use crate::dealer::Stream;
use crate::{Board, Ms};

/// How long received rows wait before they can rise.
pub const GARBAGE_DELAY: Ms = 333;
/// The most rows that rise after one piece.
pub const MAX_RISE: u32 = 8;
/// Dig tops its grey rows up to this many.
pub const DIG_ROWS_ON_BOARD: u32 = 10;

/// Rows that were received together, and share a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Batch {
    pub lines: u8,
    pub hole: u8,
    pub received: Ms,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Incoming {
    pub(super) batches: VecDeque<Batch>,
    pub(super) rows: u32,
}

impl Incoming {
    pub(super) fn push(&mut self, batch: Batch) {
        self.rows += u32::from(batch.lines);
        self.batches.push_back(batch);
    }

    /// Takes the oldest row, and returns its hole.
    fn pop_row(&mut self) -> Option<u8> {
        let oldest = self.batches.front_mut()?;
        let hole = oldest.hole;
        oldest.lines -= 1;
        self.rows -= 1;
        if oldest.lines == 0 {
            self.batches.pop_front();
        }
        Some(hole)
    }

    /// Cancels rows with an attack, and returns what is left of it.
    pub(super) fn cancel(&mut self, attack: u32) -> u32 {
        attack - (0..attack).map_while(|_| self.pop_row()).count() as u32
    }

    /// Takes the oldest row, if it has waited long enough to rise.
    pub(super) fn pop_ready(&mut self, now: Ms) -> Option<u8> {
        self.batches.front().filter(|batch| batch.received + GARBAGE_DELAY <= now)?;
        self.pop_row()
    }
}

/// Dig's supply of grey rows.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Dig {
    random: Rand32,
    last_hole: Option<u32>,
    pub(super) rows_left: u32,
    /// How many rows have arrived as garbage, in a game that has a rate.
    arrivals: u32,
}

impl Dig {
    pub(super) fn new(seed: u32, goal: u32) -> Dig {
        Dig { random: Stream::DigHoles.of(seed), last_hole: None, rows_left: goal, arrivals: 0 }
    }

    pub(super) fn rows_wanted(&self, board: &Board) -> u32 {
        self.rows_left.min(DIG_ROWS_ON_BOARD).saturating_sub(board.grey_rows())
    }

    /// How many rows the game begins with, when the rest arrive at a rate.
    pub(super) fn first_rows(&self) -> u32 {
        self.rows_left.min(DIG_ROWS_ON_BOARD / 2)
    }

    /// Returns when the next row arrives at this rate, or `None` if the rows already here are enough for the goal.
    pub(super) fn next_arrival(&self, rate: u32, rows_here: u32) -> Option<Ms> {
        let time = u64::from(self.arrivals + 1) * 60_000 / u64::from(rate);
        Ms::try_from(time).ok().filter(|_| rows_here < self.rows_left)
    }

    pub(super) fn arrive(&mut self, now: Ms) -> Batch {
        self.arrivals += 1;
        Batch { lines: 1, hole: self.next_hole(), received: now }
    }

    /// Draws a hole in any column but that of the hole before.
    pub(super) fn next_hole(&mut self) -> u8 {
        let width = WIDTH as u32;
        let hole = match self.last_hole {
            Some(last) => (last + self.random.rand_range(1..width)) % width,
            None => self.random.rand_range(0..width),
        };
        self.last_hole = Some(hole);
        hole as u8
    }
}
