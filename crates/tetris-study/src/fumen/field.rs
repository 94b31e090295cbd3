//! A page's field: the board, and one row below the floor that may rise into it.

use tetris_core::Board;
use tetris_core::modern::{WIDTH, empty_board};

use super::Page;
use crate::Row;
use crate::stack::{COLOURS, colour_number};

/// The number of rows above the floor.
pub(super) const HEIGHT: u32 = 23;
/// A cell is stored as its change from the page before, plus this offset.
pub(super) const UNCHANGED: u32 = 8;
const COLUMNS: i32 = WIDTH as i32;

pub(super) fn cell_count(height: u32) -> u32 {
    (height + 1) * WIDTH as u32
}

/// Cells are counted in reading order, from the top row to the one below the floor.
pub(super) fn cell_at(index: u32, height: u32) -> (i32, i32) {
    (index as i32 % COLUMNS, height as i32 - 1 - index as i32 / COLUMNS)
}

pub(super) fn index_of((x, y): (i32, i32)) -> u32 {
    ((HEIGHT as i32 - 1 - y) * COLUMNS + x) as u32
}

pub(super) struct Field {
    pub(super) board: Board,
    pub(super) below_floor: Row,
}

impl Field {
    pub(super) fn new() -> Field {
        Field { board: empty_board(), below_floor: Row::default() }
    }

    pub(super) fn of(page: &Page) -> Field {
        Field { board: page.board.clone(), below_floor: page.flags.below_floor }
    }

    /// The field that the next page starts from.
    pub(super) fn after(page: &Page) -> Field {
        let mut field = Field::of(page);
        if !page.flags.is_unlocked {
            page.piece.iter().for_each(|pose| field.board.put(&pose.to_piece()));
            field.trim();
            field.board.clear_full_rows();
            page.flags.turn_over(&mut field.board);
            field.trim();
            if page.flags.rises {
                field.below_floor = Row::default();
            }
        }
        field
    }

    pub(super) fn colour(&self, (x, y): (i32, i32)) -> u32 {
        if y < 0 { self.below_floor.0[x as usize] } else { colour_number(self.board.cell(x, y)) }.into()
    }

    /// Applies a cell's stored change. Returns `None` if the result is not a colour.
    pub(super) fn change(&mut self, (x, y): (i32, i32), change: u32) -> Option<()> {
        let number = (self.colour((x, y)) + change).checked_sub(UNCHANGED)?;
        let colour = *COLOURS.get(number as usize)?;
        if y < 0 {
            self.below_floor.0[x as usize] = number as u8;
        } else {
            self.board.set(x, y, colour);
        }
        Some(())
    }

    /// Empties the cells above the field, since the board is taller than the field.
    fn trim(&mut self) {
        (HEIGHT as i32..self.board.stack_height() as i32)
            .for_each(|y| Row::default().put(&mut self.board, y));
    }
}
