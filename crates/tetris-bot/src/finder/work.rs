//! The limit of a search's work, and the report of its progress.

use crate::perfect::Error;

/// The whole of a search. A depth-first search splits its share of this evenly among its branches.
pub(super) const WHOLE: u64 = 1_000_000;

/// This is a few milliseconds' work.
const STEPS_A_REPORT: u64 = 100_000;

pub(super) struct Work<'a> {
    pub limit: u64,
    spent: u64,
    next_report: u64,
    /// How much of the [`WHOLE`] is done.
    pub done: u64,
    progress: &'a mut dyn FnMut(u64, u64),
}

impl<'a> Work<'a> {
    pub fn new(limit: u64, progress: &'a mut dyn FnMut(u64, u64)) -> Self {
        Self { limit, spent: 0, next_report: 0, done: 0, progress }
    }

    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<(), Error> {
        self.spent += steps as u64;
        if self.spent < self.next_report { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Error> {
        if self.spent > self.limit {
            return Err(Error::OutOfSteps { steps: self.limit, done: self.done, total: WHOLE });
        }
        (self.progress)(self.done, WHOLE);
        self.next_report = self.limit.min(self.spent + STEPS_A_REPORT);
        Ok(())
    }

    pub fn finish(&mut self) {
        (self.progress)(WHOLE, WHOLE);
    }
}
