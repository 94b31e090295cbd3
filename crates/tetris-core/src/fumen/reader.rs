//! Reading pages in order: each is a change to the field, a piece with flags, and perhaps a comment.

use super::digits::{Code, take};
use super::field::{COLOURS, Field, UNCHANGED, cell_at, cell_count};
use super::{Page, comment, damaged, quiz};
use crate::modern::{Tetromino, empty_board};
use crate::{Error, Piece};

const RISE: u32 = 1;
const MIRROR: u32 = 2;
/// This flag asks an editor for the usual colours. It changes no cell.
pub(super) const USUAL_COLOURS: u32 = 4;
pub(super) const NEW_COMMENT: u32 = 8;
const NO_LOCK: u32 = 16;
/// A page's piece is one of eight kinds, counting "no piece", in one of four orientations.
pub(super) const PIECE_FORMS: u32 = 32;

pub(super) struct Reader<'a> {
    digits: &'a [u8],
    height: u32,
    field: Field,
    comment: String,
    /// How many pages are still to come that store no field.
    repeats: u32,
    /// Whether the latest page locks.
    pub(super) has_locked: bool,
}

impl Reader<'_> {
    pub(super) fn new(code: &Code) -> Reader<'_> {
        Reader {
            digits: &code.digits,
            height: code.height,
            field: Field::new(),
            comment: String::new(),
            repeats: 0,
            has_locked: false,
        }
    }

    /// Returns how many digits are unread, or `None` while pages that repeat the field are still to come.
    pub(super) fn digits_left(&self) -> Option<usize> {
        (self.repeats == 0).then_some(self.digits.len())
    }

    pub(super) fn page(&mut self) -> Result<Page, Error> {
        match self.repeats {
            0 => self.change_field()?,
            _ => self.repeats -= 1,
        }
        let action = take(&mut self.digits, 3)?;
        let (place, cells) = (action / PIECE_FORMS, cell_count(self.height));
        let piece = piece(action % PIECE_FORMS, cell_at(place % cells, self.height))?;
        let flags = place / cells;
        if flags & NEW_COMMENT != 0 {
            self.comment = comment::read(&mut self.digits)?;
        }
        let page =
            Page { board: self.field.board.clone(), piece, comment: std::mem::take(&mut self.comment) };
        self.turn_over(&page, flags);
        Ok(page)
    }

    /// Reads runs of cells that change alike. The last run may be too long, since some writers leave it so.
    fn change_field(&mut self) -> Result<(), Error> {
        let cells = cell_count(self.height);
        let mut start = 0;
        while start < cells {
            let run = take(&mut self.digits, 2)?;
            let (change, length) = (run / cells, run % cells + 1);
            if change != UNCHANGED {
                for index in start..cells.min(start + length) {
                    self.field.change(cell_at(index, self.height), change).ok_or_else(damaged)?;
                }
            } else if length == cells {
                self.repeats = take(&mut self.digits, 1)?;
            }
            start += length;
        }
        Ok(())
    }

    /// Makes the field and comment that the next page starts from.
    fn turn_over(&mut self, page: &Page, flags: u32) {
        let locks = flags & NO_LOCK == 0;
        self.has_locked = locks;
        let locked = page.piece.filter(|_| locks).and_then(|piece| Tetromino::from_kind(piece.kind()));
        self.comment = quiz::carry_over(&page.comment, locked);
        if locks {
            self.field.lock(page.piece.as_ref());
            if flags & RISE != 0 {
                self.field.rise();
            }
            if flags & MIRROR != 0 {
                self.field.mirror();
            }
        }
    }
}

fn piece(form: u32, (x, y): (i32, i32)) -> Result<Option<Piece>, Error> {
    let Some(kind) = COLOURS[form as usize % 8].and_then(Tetromino::from_kind) else { return Ok(None) };
    let orientation = [2, 1, 0, 3][form as usize / 8];
    // The format places a symmetric piece by one of its cells, not by the point that it turns about.
    let (dx, dy) = match (kind, orientation) {
        (Tetromino::O, _) | (Tetromino::S | Tetromino::Z, 0) => (0, -1),
        (Tetromino::I | Tetromino::S, 1) => (-1, 0),
        (Tetromino::I, 2) => (0, 1),
        (Tetromino::Z, 3) => (1, 0),
        _ => (0, 0),
    };
    let piece = kind.piece(orientation, x + dx, y + dy);
    if empty_board().fits(&piece) { Ok(Some(piece)) } else { Err(damaged()) }
}
