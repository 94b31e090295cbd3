//! The stack of locked cells.

use crate::{Kind, Piece};

type Row = [Option<Kind>; Board::MAX_WIDTH];

const EMPTY_ROW: Row = [None; Board::MAX_WIDTH];

/// A grid with x to the right and y up from the floor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    width: usize,
    height: usize,
    open_top: bool,
    /// Bit x of entry y says whether that cell of `cells` is taken.
    masks: [u32; Board::MAX_HEIGHT],
    cells: [Row; Board::MAX_HEIGHT],
}

impl Board {
    pub const MAX_WIDTH: usize = 32;
    pub const MAX_HEIGHT: usize = 40;

    /// Makes an empty board. With `open_top`, pieces may stick out above it.
    pub(crate) const fn new(width: usize, height: usize, open_top: bool) -> Board {
        Board {
            width,
            height,
            open_top,
            masks: [0; Board::MAX_HEIGHT],
            cells: [EMPTY_ROW; Board::MAX_HEIGHT],
        }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows, including those above the ones in view.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Returns a mask for each row from the floor up, in which bit x is set if that cell is taken.
    pub fn masks(&self) -> &[u32] {
        &self.masks[..self.height]
    }

    pub fn cell(&self, x: i32, y: i32) -> Option<Kind> {
        *self.cells.get(y as usize)?.get(x as usize)?
    }

    /// Fills or empties a cell. One that is off the board is left alone.
    pub fn set(&mut self, x: i32, y: i32, cell: Option<Kind>) {
        let (x, y) = (x as usize, y as usize);
        if x < self.width && y < self.height {
            self.cells[y][x] = cell;
            self.masks[y] = self.masks[y] & !(1 << x) | u32::from(cell.is_some()) << x;
        }
    }

    #[inline]
    pub fn is_free(&self, x: i32, y: i32) -> bool {
        if x as usize >= self.width || y < 0 {
            return false;
        }
        match self.masks.get(y as usize) {
            Some(mask) if (y as usize) < self.height => mask >> x & 1 == 0,
            _ => self.open_top,
        }
    }

    pub fn fits(&self, piece: &Piece) -> bool {
        self.fits_moved(piece, 0, 0)
    }

    pub(crate) fn fits_moved(&self, piece: &Piece, dx: i32, dy: i32) -> bool {
        let ((left, bottom), (right, top)) = piece.bounds();
        let (left, bottom) = (left + dx, bottom + dy);
        if left < 0
            || bottom < 0
            || right + dx >= self.width as i32
            || top + dy >= self.height as i32 && !self.open_top
        {
            return false;
        }
        let (mut rows, mut y) = (piece.mask().rows, bottom as usize);
        while rows != 0 && y < Board::MAX_HEIGHT {
            if self.masks[y] >> left & rows as u32 & 0xff != 0 {
                return false;
            }
            (rows, y) = (rows >> 8, y + 1);
        }
        true
    }

    /// How many steps of `(dx, dy)` the piece can take, up to `most`.
    pub(crate) fn room(&self, piece: &Piece, dx: i32, dy: i32, most: i32) -> i32 {
        (0..most).find(|step| !self.fits_moved(piece, dx * (step + 1), dy * (step + 1))).unwrap_or(most)
    }

    /// Returns the piece where it would come to rest if it were dropped.
    pub fn landing(&self, piece: &Piece) -> Piece {
        piece.moved(0, -self.room(piece, 0, -1, i32::MAX))
    }

    /// Adds the piece's cells; those above the board are lost.
    pub fn put(&mut self, piece: &Piece) {
        for (x, y) in piece.cells() {
            self.set(x, y, Some(piece.kind()));
        }
    }

    /// Returns a mask in which bit y is set if row y is full.
    pub fn full_rows(&self) -> u64 {
        let full = u32::MAX >> (32 - self.width);
        self.masks().iter().rev().fold(0, |rows, &mask| rows << 1 | u64::from(mask == full))
    }

    /// Removes the full rows, and returns them as [`Board::full_rows`] does.
    pub fn clear_full_rows(&mut self) -> u64 {
        let cleared = self.full_rows();
        let mut left = cleared;
        while left != 0 {
            let y = left.ilog2() as usize;
            left ^= 1 << y;
            self.masks.copy_within(y + 1..self.height, y);
            self.cells.copy_within(y + 1..self.height, y);
            self.masks[self.height - 1] = 0;
            self.cells[self.height - 1] = EMPTY_ROW;
        }
        cleared
    }

    /// Lifts the stack by a grey row that is open at `hole`. Returns false if that pushed a cell off the top.
    pub fn push_grey_row(&mut self, hole: usize) -> bool {
        let had_room = self.masks[self.height - 1] == 0;
        self.masks.copy_within(..self.height - 1, 1);
        self.cells.copy_within(..self.height - 1, 1);
        for x in 0..self.width {
            self.set(x as i32, 0, (x != hole).then_some(Kind::GREY));
        }
        had_room
    }

    /// How many rows hold a grey cell.
    pub fn grey_rows(&self) -> u32 {
        self.cells[..self.stack_height()].iter().filter(|row| row.contains(&Some(Kind::GREY))).count() as u32
    }

    pub fn wipe(&mut self) {
        *self = Board::new(self.width, self.height, self.open_top);
    }

    /// The number of rows from the floor up to the highest cell.
    pub fn stack_height(&self) -> usize {
        self.masks().iter().rposition(|&mask| mask != 0).map_or(0, |top| top + 1)
    }

    /// Returns the stack as text, top to bottom, with empty top rows left out.
    pub fn rows(&self) -> Vec<String> {
        let text = |row: &Row| row[..self.width].iter().map(|cell| cell.map_or('.', Kind::letter)).collect();
        self.cells[..self.stack_height()].iter().rev().map(text).collect()
    }
}
