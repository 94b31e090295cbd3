//! What a chapter may ask of its reader.

use serde::{Deserialize, Serialize};
use tetris_core::modern::Spin;

use crate::{Chapter, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Task {
    /// The moves of the main line, in their order. Any way to one of the other goals counts.
    Line,
    PerfectClear,
    /// A full T-spin of exactly so many lines.
    TSpin(u8),
    /// So many lines in all.
    Lines(u8),
}

impl Task {
    pub const ALL: [Task; 9] = {
        use Task::{Line, Lines, PerfectClear, TSpin};
        [Line, PerfectClear, TSpin(1), TSpin(2), TSpin(3), Lines(1), Lines(2), Lines(3), Lines(4)]
    };

    /// Whether a move reaches the goal. `lines` counts the lines of all the moves so far, this one included.
    pub fn is_met(self, last: Outcome, lines: u32) -> bool {
        match self {
            Task::Line => false,
            Task::PerfectClear => last.is_perfect,
            Task::TSpin(wanted) => last.spin == Spin::Full && last.lines == wanted.into(),
            Task::Lines(wanted) => lines >= wanted.into(),
        }
    }
}

impl Chapter {
    /// Returns the steps of the main line that have the task's moves, or `None` if that line does not do the task.
    pub fn answer(&self) -> Option<Vec<usize>> {
        let (task, mut position) = (self.task?, self.position_after(0));
        let (has_queue, mut moves, mut lines) = (!position.pieces.is_empty(), Vec::new(), 0);
        for index in self.line_through(0).into_iter().skip(1) {
            let (step, before) = (self.step(index), position.board.clone());
            position.enter(step);
            let is_playable = step.played().is_none_or(|pose| {
                position.holds(&pose.to_piece())
                    && if has_queue { position.pieces.clone().play(pose.piece) } else { task == Task::Line }
            });
            // A reader who finds their own way gets none of the changes that the line makes to the board.
            if !is_playable || task != Task::Line && position.board != before {
                return None;
            }
            let outcome = position.leave(step);
            moves.extend(step.played().map(|_| index));
            lines += outcome.lines;
            if task.is_met(outcome, lines) {
                return Some(moves);
            }
        }
        (task == Task::Line && !moves.is_empty()).then_some(moves)
    }
}
