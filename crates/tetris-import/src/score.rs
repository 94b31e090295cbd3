//! A game's own score, and how much of it came at each step of its transcript.

use tetris_core::Transcript;
use tetris_core::modern::{Chain, Clear, LockResult, PointTable};

/// Both games give these points for each row of a drop, at any level.
pub const SOFT_DROP: u32 = 1;
pub const HARD_DROP: u32 = 2;

pub struct Score {
    pub table: PointTable,
    total: u32,
    /// The total after each step so far.
    by_step: Vec<u32>,
}

impl Score {
    pub fn new(table: PointTable) -> Score {
        Score { table, total: 0, by_step: Vec::new() }
    }

    pub fn total(&self) -> u32 {
        self.total
    }

    pub fn add(&mut self, points: u32) {
        self.total = self.total.saturating_add(points).min(Transcript::POINTS.max);
    }

    /// Scores a lock that brought the game to `lines` lines, and left the chain `after` behind it.
    pub fn add_lock(&mut self, result: LockResult, after: Chain, lines: u32) {
        self.add(self.table.points(&Clear::new(result, after, 0)).saturating_mul(self.table.level(lines)));
    }

    /// Credits all that has been scored since the last step to the next one.
    pub fn mark_step(&mut self) {
        self.by_step.push(self.total);
    }

    /// Makes the game end on this score, which no earlier moment may then exceed.
    pub fn end_on(&mut self, total: u32) {
        self.total = total.min(Transcript::POINTS.max);
    }

    /// Returns each step's gain. The last step also takes whatever was scored after it.
    pub fn gains(&self) -> Vec<u32> {
        let mut before = 0;
        let gain = |(index, &after): (usize, &u32)| {
            let after = if index + 1 == self.by_step.len() { self.total } else { after.min(self.total) };
            after - std::mem::replace(&mut before, after)
        };
        self.by_step.iter().enumerate().map(gain).collect()
    }
}
