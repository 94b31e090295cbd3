//! A chapter's lines, as an opener to train in.

use crc::{CRC_32_ISO_HDLC, Crc};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tetris_coach::book::{Opener, bags_that_build};
use tetris_coach::review::Placed;
use tetris_study::Chapter;

/// An opener is over long before this.
const MOST_MOVES: usize = 28;
const MOST_LINES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OwnOpener {
    pub title: String,
    lines: Vec<Vec<Placed>>,
    /// How many first bags can build it, once the engine has counted them.
    pub bags: u32,
}

/// The moves on the way to a step, as far as they are simply played one after another.
fn moves_to(chapter: &Chapter, end: usize) -> Vec<Placed> {
    let (mut position, mut moves) = (chapter.position_after(0), Vec::new());
    for index in chapter.path(end).into_iter().skip(1) {
        let (step, before) = (chapter.step(index), position.board.clone());
        position.enter(step);
        let piece = step.played().map(|pose| pose.to_piece());
        if position.board != before
            || piece.is_some_and(|piece| !position.holds(&piece))
            || moves.len() == MOST_MOVES
        {
            break;
        }
        let spin = position.leave(step).spin;
        moves.extend(piece.map(|piece| Placed { piece, spin }));
    }
    moves
}

impl OwnOpener {
    /// Returns `None` unless the chapter begins on an empty board, with a move.
    pub fn of(chapter: &Chapter, title: String) -> Option<OwnOpener> {
        let ends = (0..chapter.steps().len()).filter(|&index| chapter.next(index).is_none());
        let lines: Vec<_> = ends.take(MOST_LINES).map(|end| moves_to(chapter, end)).collect();
        let is_opener = chapter.position_after(0).board.stack_height() == 0 && !lines[0].is_empty();
        is_opener.then_some(OwnOpener { title, lines, bags: 0 })
    }

    pub fn to_opener(&self) -> Opener {
        let placement = |step: &Placed| step.placement();
        let lines: Vec<Vec<_>> =
            self.lines.iter().map(|line| line.iter().map_while(placement).collect()).collect();
        // The player's progress is stored under this name, so it goes by the moves, and not by a title that others may have.
        let name = format!(
            "own-{}",
            Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(json!(self.lines).to_string().as_bytes())
        );
        Opener::from_lines(&name, self.bags, &lines)
    }

    /// This takes a while, so only the worker calls it.
    pub fn counted(self) -> OwnOpener {
        OwnOpener { bags: bags_that_build(&self.to_opener().first_stages()), ..self }
    }
}
