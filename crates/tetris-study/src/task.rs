//! What a chapter may ask of its reader.

use serde::{Deserialize, Serialize};
use tetris_bot::{Bitboard, Movement, Moves, Placement};
use tetris_core::modern::{Spin, Spins, Tetromino, VISIBLE_HEIGHT};
use tetris_core::{Board, Piece};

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

/// The best spin with which a player can put the piece there, or `None` if they cannot.
fn best_spin(board: &Board, piece: &Piece) -> Option<Spin> {
    let (target, moves) =
        (Placement::from_piece(piece, Spin::None)?, Moves { half_turns: true, ..Moves::default() });
    // Only a T can spin, and the search by keys is slow.
    if target.piece() != Tetromino::T
        && board.stack_height() < VISIBLE_HEIGHT - 4
        && Bitboard::from(board).has_open_sky(target)
    {
        return Some(Spin::None);
    }
    let ways = Movement::free(moves, Spins::T).placements_by_keys(board, target.piece()).into_iter();
    ways.filter(|way| way.with_spin(Spin::None) == target).map(|way| way.spin()).max()
}

impl Chapter {
    /// Returns the steps of the main line that have the task's moves, or `None` if a reader could not do the task by them.
    pub fn answer(&self) -> Option<Vec<usize>> {
        let (task, mut position) = (self.task?, self.position_after(0));
        let (mut has_queue, mut moves, mut lines) = (!position.pieces.queue.is_empty(), Vec::new(), 0);
        for index in self.line_through(0).into_iter().skip(1) {
            let (step, before) = (self.step(index), position.clone());
            position.enter(step);
            // A reader who finds their own way gets none of the changes that the line makes to the position.
            if task != Task::Line && (position.board != before.board || position.pieces != before.pieces) {
                return None;
            }
            has_queue = step.pieces.as_ref().map_or(has_queue, |pieces| !pieces.queue.is_empty());
            let Some(pose) = step.played() else {
                position.leave(step);
                continue;
            };
            let is_dealt =
                if has_queue { position.pieces.clone().play(pose.piece) } else { task == Task::Line };
            let piece = Some(pose.to_piece()).filter(|piece| is_dealt && position.holds(piece))?;
            let outcome = Outcome { spin: best_spin(&position.board, &piece)?, ..position.leave(step) };
            moves.push(index);
            lines += outcome.lines;
            if task.is_met(outcome, lines) {
                return Some(moves);
            }
        }
        (task == Task::Line && !moves.is_empty()).then_some(moves)
    }
}
