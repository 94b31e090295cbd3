//! The modern board as bits.

use std::fmt;

use tetris_core::modern::{HEIGHT, SPAWN, Spin, Tetromino, WIDTH, empty_board};
use tetris_core::{Board, Kind};

use crate::placement::{Footprint, Placement, pack, unpack};

pub(crate) const FULL_ROW: u16 = (1 << WIDTH) - 1;

/// Which cells of the 10 × 40 board are filled: bit `x` of row `y`, from the floor up.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bitboard {
    /// The three spare rows stay empty; they let any piece be written as four rows.
    rows: [u16; HEIGHT + 3],
    height: u16,
}

impl Bitboard {
    pub const EMPTY: Self = Self { rows: [0; HEIGHT + 3], height: 0 };

    pub const FULL_ROW: u16 = FULL_ROW;

    /// Makes a board of rows listed from the floor up. Bits and rows beyond the board are dropped.
    pub fn from_rows(rows: impl IntoIterator<Item = u16>) -> Self {
        let mut board = Self::EMPTY;
        for (slot, row) in board.rows[..HEIGHT].iter_mut().zip(rows) {
            *slot = row & FULL_ROW;
        }
        board.measure(HEIGHT);
        board
    }

    /// In wasm, a plain copy of this size compiles to a slow call out of the module. Masking each row stops the
    /// compiler from making one.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        self.rows.iter_mut().zip(&other.rows).take(HEIGHT).for_each(|(row, other)| *row = other & FULL_ROW);
        self.height = other.height;
    }

    /// The core's board, with grey cells.
    pub fn to_board(&self) -> Board {
        let mut board = empty_board();
        for (y, row) in (0..).zip(&self.rows[..self.height()]) {
            for x in (0..WIDTH as i32).filter(|x| row >> x & 1 == 1) {
                board.set(x, y, Some(Kind::GREY));
            }
        }
        board
    }

    /// Every row, from the floor up.
    pub fn rows(&self) -> &[u16; HEIGHT] {
        self.rows.first_chunk().expect("the spare rows come on top")
    }

    /// The row above the highest filled cell.
    pub fn height(&self) -> usize {
        self.height.into()
    }

    pub fn is_empty(&self) -> bool {
        self.height == 0
    }

    pub fn fits(&self, placement: Placement) -> bool {
        pack(*self.four_rows(placement.y())) & pack(placement.rows()) == 0
    }

    /// Whether a piece could fall there from above the stack.
    pub fn has_open_sky(&self, placement: Placement) -> bool {
        (placement.y()..self.height()).all(|y| self.fits(placement.at(placement.x(), y)))
    }

    /// Whether a piece there could not move a cell in any direction.
    pub(crate) fn is_stuck(&self, placement: Placement) -> bool {
        let (x, y) = (placement.x(), placement.y());
        let (right, top) = (x + usize::from(placement.footprint().width), placement.top());
        let steps = [
            (x > 0, x.wrapping_sub(1), y),
            (right < WIDTH, x + 1, y),
            (y > 0, x, y.wrapping_sub(1)),
            (top < HEIGHT, x, y + 1),
        ];
        !steps.into_iter().any(|(is_on_board, x, y)| is_on_board && self.fits(placement.at(x, y)))
    }

    /// Locks a piece, clears the rows that it fills, and returns how many those were. No row may be full
    /// beforehand, as none is in a game; see [`clear_full_rows`](Self::clear_full_rows).
    #[inline]
    pub fn place(&mut self, placement: Placement) -> u8 {
        let y = placement.y();
        let rows = pack(*self.four_rows(y)) | pack(placement.rows());
        self.rows[y..y + 4].copy_from_slice(&unpack(rows));
        self.height = self.height.max(placement.top() as u16);
        if has_full_row(rows) { self.clear_from(y) } else { 0 }
    }

    #[inline]
    pub(crate) fn would_clear(&self, placement: Placement) -> bool {
        has_full_row(pack(*self.four_rows(placement.y())) | pack(placement.rows()))
    }

    /// Removes the full rows, and returns how many there were.
    pub fn clear_full_rows(&mut self) -> u8 {
        self.clear_from(0)
    }

    fn clear_from(&mut self, lowest: usize) -> u8 {
        let height = self.height();
        let mut kept = lowest;
        for y in lowest..height {
            let row = std::mem::take(&mut self.rows[y]);
            if row != FULL_ROW {
                self.rows[kept] = row;
                kept += 1;
            }
        }
        self.measure(kept);
        (height - kept) as u8
    }

    /// Lifts the stack by `lines` rows that are open at `hole`. Returns false if that pushed a cell off the top.
    pub fn raise(&mut self, lines: usize, hole: usize) -> bool {
        let had_room = self.height() + lines <= HEIGHT;
        let row = if hole < WIDTH { FULL_ROW ^ 1 << hole } else { FULL_ROW };
        *self = Self::from_rows(std::iter::repeat_n(row, lines).chain(self.rows));
        had_room
    }

    fn measure(&mut self, at_most: usize) {
        self.height = self.rows[..at_most].iter().rposition(|&row| row != 0).map_or(0, |y| y as u16 + 1);
    }

    fn four_rows(&self, y: usize) -> &[u16; 4] {
        self.rows[y..].first_chunk().expect("a placement lies on the board")
    }

    /// Where `piece` is once it has appeared and taken its first row down; `None` if the game is over.
    pub fn spawn(&self, piece: Tetromino) -> Option<Placement> {
        let (x, y) = Footprint::of(piece, 0).corner;
        let (x, y) = ((SPAWN.0 + i32::from(x)) as usize, (SPAWN.1 + i32::from(y)) as usize);
        let appeared = Placement::new(piece, 0, x, y, Spin::None);
        let lower = appeared.at(x, y - 1);
        self.fits(appeared).then(|| if self.fits(lower) { lower } else { appeared })
    }
}

#[inline]
fn has_full_row(four_rows: u64) -> bool {
    const EACH_ROW: u64 = 0x0001_0001_0001_0001;
    // Adding one carries out of a row only if it is full.
    (four_rows + EACH_ROW) & (EACH_ROW << WIDTH) != 0
}

impl Default for Bitboard {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl From<&Board> for Bitboard {
    fn from(board: &Board) -> Self {
        Self::from_rows(board.masks().iter().map(|&row| row as u16))
    }
}

impl fmt::Debug for Bitboard {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.to_board().rows().join("/"))
    }
}
