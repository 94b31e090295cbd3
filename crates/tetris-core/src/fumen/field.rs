//! A page's field: the board, and one row below the floor that may rise into it.

use crate::modern::{WIDTH, empty_board};
use crate::{Board, Kind, Piece};

/// The number of rows above the floor.
pub(super) const HEIGHT: u32 = 23;
/// A cell is stored as its change from the page before, plus this offset.
pub(super) const UNCHANGED: u32 = 8;
const COLUMNS: i32 = WIDTH as i32;

/// What each number stands for, as a cell and as a piece.
pub(super) const COLOURS: [Option<Kind>; 9] = {
    let mut colours = [None; 9];
    let mut index = 0;
    while index < colours.len() {
        colours[index] = Kind::from_letter(b".ILOZTJSX"[index] as char);
        index += 1;
    }
    colours
};

/// Returns the number that stands for a cell. A letter that the format lacks counts as grey.
pub(super) fn colour_number(cell: Option<Kind>) -> u32 {
    COLOURS.iter().position(|&colour| colour == cell).unwrap_or(COLOURS.len() - 1) as u32
}

pub(super) fn cell_count(height: u32) -> u32 {
    (height + 1) * WIDTH as u32
}

/// Cells are counted in reading order, from the top row to the one below the floor.
pub(super) fn cell_at(index: u32, height: u32) -> (i32, i32) {
    (index as i32 % COLUMNS, height as i32 - 1 - index as i32 / COLUMNS)
}

pub(super) struct Field {
    pub(super) board: Board,
    below_floor: [Option<Kind>; WIDTH],
}

impl Field {
    pub(super) fn new() -> Field {
        Field { board: empty_board(), below_floor: [None; WIDTH] }
    }

    /// Applies a cell's stored change. Returns `None` if the result is not a colour.
    pub(super) fn change(&mut self, (x, y): (i32, i32), change: u32) -> Option<()> {
        let old = if y < 0 { self.below_floor[x as usize] } else { self.board.cell(x, y) };
        let new = *COLOURS.get((colour_number(old) + change).checked_sub(UNCHANGED)? as usize)?;
        if y < 0 {
            self.below_floor[x as usize] = new;
        } else {
            self.board.set(x, y, new);
        }
        Some(())
    }

    pub(super) fn lock(&mut self, piece: Option<&Piece>) {
        if let Some(piece) = piece {
            self.board.put(piece);
        }
        self.trim();
        self.board.clear_full_rows();
    }

    pub(super) fn rise(&mut self) {
        self.board.push_grey_row(0);
        for (x, cell) in (0..).zip(std::mem::take(&mut self.below_floor)) {
            self.board.set(x, 0, cell);
        }
        self.trim();
    }

    pub(super) fn mirror(&mut self) {
        let before = self.board.clone();
        for y in 0..before.stack_height() as i32 {
            for x in 0..COLUMNS {
                self.board.set(x, y, before.cell(COLUMNS - 1 - x, y));
            }
        }
    }

    /// Empties the cells above the field, since the board is taller than the field.
    fn trim(&mut self) {
        for y in HEIGHT as i32..self.board.stack_height() as i32 {
            for x in 0..COLUMNS {
                self.board.set(x, y, None);
            }
        }
    }
}
