//! Reading pages in order: each is a change to the field, a piece with flags, and perhaps a comment.

use super::action::{self, COLOURED, MIRROR, NEW_COMMENT, NO_LOCK, RISE};
use super::digits::{Code, take};
use super::field::{Field, UNCHANGED, cell_at, cell_count};
use super::{Page, comment, quiz};
use crate::{Error, Fault, PageFlags};

pub(super) struct Reader<'a> {
    digits: &'a [u8],
    height: u32,
    field: Field,
    comment: String,
    /// How many pages are still to come that store no field.
    repeats: u32,
    is_at_first_page: bool,
}

impl Reader<'_> {
    pub(super) fn new(code: &Code) -> Reader<'_> {
        Reader {
            digits: &code.digits,
            height: code.height,
            field: Field::new(),
            comment: String::new(),
            repeats: 0,
            is_at_first_page: true,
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
        let (piece, bits) = action::read(take(&mut self.digits, 3)?, self.height)?;
        let has = |flag| bits & flag != 0;
        let written = has(NEW_COMMENT).then(|| comment::read(&mut self.digits)).transpose()?;
        let flags = PageFlags {
            is_unlocked: has(NO_LOCK),
            rises: has(RISE),
            mirrors: has(MIRROR),
            has_unusual_colours: has(COLOURED) != std::mem::take(&mut self.is_at_first_page),
            restates_comment: written.as_ref() == Some(&self.comment),
            below_floor: self.field.below_floor,
        };
        let comment = written.unwrap_or_else(|| std::mem::take(&mut self.comment));
        let page = Page { board: self.field.board.clone(), piece, comment, flags };
        (self.field, self.comment) = (Field::after(&page), quiz::carry_over(&page));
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
                    self.field.change(cell_at(index, self.height), change).ok_or(Fault::DiagramDamaged)?;
                }
            } else if length == cells {
                self.repeats = take(&mut self.digits, 1)?;
            }
            start += length;
        }
        Ok(())
    }
}
