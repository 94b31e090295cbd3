//! One node of a chapter's tree: a move, a change to the position, or only words.

use serde::{Deserialize, Serialize};
use tetris_core::modern::{HEIGHT, Modern, WIDTH};
use tetris_core::{Setup, State};

use crate::{Pieces, Pose, Row, Stack};

/// Waiting rows that share a hole.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Garbage {
    pub lines: u8,
    pub hole: u8,
}

impl Garbage {
    pub fn waiting_in(state: &State) -> Vec<Garbage> {
        let batches = state.modern().into_iter().flat_map(Modern::batches);
        batches.map(|batch| Garbage { lines: batch.lines, hole: batch.hole }).collect()
    }
}

/// What only a fumen diagram's page has. The default is a page like any that is played.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct PageFlags {
    /// The piece is only shown. It is not put down, and no row clears, rises or is mirrored.
    pub is_unlocked: bool,
    pub rises: bool,
    pub mirrors: bool,
    /// The flag for an editor's colours is usually set on the first page alone.
    pub has_unusual_colours: bool,
    /// The comment is written out, although the page before would have passed it on.
    pub restates_comment: bool,
    pub below_floor: Row,
}

/// What it does not set comes from the step before. Its piece is put down after the rest has been set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Step {
    /// How many steps lead to it from the chapter's start.
    pub(crate) depth: u16,
    pub piece: Option<Pose>,
    /// Anyone may have written this, so show it as text and never as markup.
    pub comment: String,
    /// The marked cells, as `(x, y)`.
    pub marks: Vec<(u8, u8)>,
    pub stack: Option<Stack>,
    pub pieces: Option<Pieces>,
    pub garbage: Option<Vec<Garbage>>,
    pub flags: Option<PageFlags>,
}

impl Step {
    pub fn of_move(piece: Pose) -> Step {
        Step { piece: Some(piece), ..Step::default() }
    }

    pub fn with_stack(self, stack: Option<Stack>) -> Step {
        Step { stack, ..self }
    }

    pub fn with_garbage(self, garbage: Vec<Garbage>) -> Step {
        Step { garbage: Some(garbage), ..self }
    }

    pub fn with_comment(self, comment: String) -> Step {
        Step { comment, ..self }
    }

    pub fn depth(&self) -> usize {
        self.depth.into()
    }

    pub fn locks(&self) -> bool {
        self.flags.as_ref().is_none_or(|flags| !flags.is_unlocked)
    }

    /// The piece, if it is put down.
    pub fn played(&self) -> Option<Pose> {
        self.piece.filter(|_| self.locks())
    }

    pub fn toggle_mark(&mut self, cell: (u8, u8)) {
        match self.marks.iter().position(|&own| own == cell) {
            Some(index) => _ = self.marks.remove(index),
            None => self.marks.push(cell),
        }
    }

    /// No fewer bytes than it takes in a link, before that is compressed.
    pub(crate) fn size(&self) -> usize {
        const FIXED_PARTS: usize = 40;
        let pairs = self.marks.len() + self.garbage.as_ref().map_or(0, Vec::len);
        let queue = self.pieces.as_ref().map_or(0, |pieces| pieces.queue.len());
        FIXED_PARTS
            + self.comment.len()
            + 2 * pairs
            + queue
            + self.stack.as_ref().map_or(0, Stack::cell_count)
    }

    pub(crate) fn is_sound(&self) -> bool {
        let is_on_board = |&(x, y): &(u8, u8)| usize::from(x) < WIDTH && usize::from(y) < HEIGHT;
        let garbage = self.garbage.as_deref().unwrap_or_default();
        self.piece.is_none_or(Pose::is_sound)
            && self.marks.len() <= WIDTH * HEIGHT
            && self.marks.iter().all(is_on_board)
            && self.stack.as_ref().is_none_or(Stack::is_sound)
            && self.pieces.as_ref().is_none_or(|pieces| pieces.queue.len() <= Setup::MAX_QUEUE)
            && garbage.len() <= Modern::MAX_INCOMING as usize
            && garbage.iter().all(|batch| usize::from(batch.hole) < WIDTH)
            && self.flags.as_ref().is_none_or(|flags| flags.below_floor.is_sound())
    }

    pub(crate) fn mirrored(&self) -> Step {
        let across = |x: u8| WIDTH as u8 - 1 - x;
        let mirror = |batch: &Garbage| Garbage { hole: across(batch.hole), ..*batch };
        Step {
            depth: self.depth,
            piece: self.piece.map(Pose::mirrored),
            comment: self.comment.clone(),
            marks: self.marks.iter().map(|&(x, y)| (across(x), y)).collect(),
            stack: self.stack.as_ref().map(Stack::mirrored),
            pieces: self.pieces.as_ref().map(Pieces::mirrored),
            garbage: self.garbage.as_ref().map(|garbage| garbage.iter().map(mirror).collect()),
            flags: self
                .flags
                .clone()
                .map(|flags| PageFlags { below_floor: flags.below_floor.mirrored(), ..flags }),
        }
    }
}
