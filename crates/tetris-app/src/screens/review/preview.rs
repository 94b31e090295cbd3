//! One of a faulty move's two lines, played forward on the board.

use tetris_core::Board;

use crate::engine::{Variation, VariationMove};

/// How long each move stays in view, in ms. A move that has keys to read stays twice as long.
const STEP_MS: f64 = 900.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Played,
    Better,
}

pub struct LinePreview {
    pub side: Side,
    /// The index of the move on the board. One past the last shows the stack that the line leaves.
    pub step: usize,
    /// The page time of the next automatic step. It is `None` once the player has taken a step themselves.
    pub due: Option<f64>,
    line: Variation,
}

impl LinePreview {
    pub fn new(side: Side, line: Variation, now: f64) -> LinePreview {
        let mut preview = LinePreview { side, step: 0, due: None, line };
        preview.wait(now);
        preview
    }

    fn wait(&mut self, now: f64) {
        self.due =
            self.current().map(|step| now + if step.keys.is_empty() { STEP_MS } else { 2.0 * STEP_MS });
    }

    pub fn moves(&self) -> usize {
        self.line.steps.len()
    }

    pub fn current(&self) -> Option<&VariationMove> {
        self.line.steps.get(self.step)
    }

    pub fn advance(&mut self, now: f64) {
        if self.due.is_some_and(|due| now >= due) {
            self.step += 1;
            self.wait(now);
        }
    }

    /// Moves `offset` steps, or returns false if that would lead out of the line.
    pub fn go(&mut self, offset: isize) -> bool {
        let step = self.step.checked_add_signed(offset).filter(|&step| step <= self.moves());
        (self.step, self.due) = (step.unwrap_or(self.step), None);
        step.is_some()
    }

    /// The rows of garbage that are waiting before the current move, unless that is the first.
    pub fn incoming(&self) -> Option<u32> {
        self.line.steps[..self.step].last().map(|step| step.incoming)
    }

    /// Returns the board just before the current move.
    pub fn board(&self, start: &Board) -> Board {
        let mut board = start.clone();
        for step in &self.line.steps[..self.step] {
            board.put(&step.piece);
            board.clear_full_rows();
            (0..step.rise.rows).for_each(|_| _ = board.push_grey_row(step.rise.hole.into()));
        }
        board
    }
}
