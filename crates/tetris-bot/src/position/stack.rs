//! The locked cells in the form that evaluation reads fastest: both by columns and by rows.

use tetris_core::modern::{VISIBLE_HEIGHT, WIDTH};

use crate::Bitboard;
use crate::bitboard::FULL_ROW;

/// Cells above this are forgotten. A game with one there has at most a move or two left.
pub(crate) const ROWS: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stack {
    /// Bit `y` of `columns[x]` is the cell `[x, y]`.
    pub columns: [u32; WIDTH],
    /// Bit `x` of `rows[y]` is the same cell.
    pub rows: [u16; ROWS],
}

impl Stack {
    pub fn from_columns(columns: [u32; WIDTH]) -> Self {
        let rows = std::array::from_fn(|y| (0..WIDTH).map(|x| ((columns[x] >> y & 1) as u16) << x).sum());
        Self { columns, rows }
    }

    pub fn of(board: &Bitboard) -> Self {
        let rows = board.rows();
        Self::from_columns(std::array::from_fn(|x| (0..ROWS).map(|y| u32::from(rows[y] >> x & 1) << y).sum()))
    }

    #[inline(always)]
    pub fn board(&self) -> Bitboard {
        Bitboard::from_rows(self.rows)
    }

    pub fn mirrored(mut self) -> Self {
        self.columns.reverse();
        self.rows = self.rows.map(|row| row.reverse_bits() >> (u16::BITS as usize - WIDTH));
        self
    }

    #[inline(always)]
    pub fn heights(&self) -> [u32; WIDTH] {
        self.columns.map(|column| u32::BITS - column.leading_zeros())
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.columns.iter().fold(0, |any, column| any | column) == 0
    }

    /// Fills a free cell, and returns its row's bit if that completes the row.
    #[inline(always)]
    pub fn fill(&mut self, x: usize, y: usize) -> u32 {
        if y >= ROWS {
            return 0;
        }
        self.columns[x] |= 1 << y;
        self.rows[y] |= 1 << x;
        u32::from(self.rows[y] == FULL_ROW) << y
    }

    #[inline(always)]
    pub fn remove_rows(&mut self, mut rows: u32) {
        while rows != 0 {
            let y = rows.ilog2() as usize;
            let below = (1 << y) - 1;
            rows &= below;
            self.columns = self.columns.map(|column| column & below | column >> 1 & !below);
            self.rows.copy_within(y + 1.., y);
            self.rows[ROWS - 1] = 0;
        }
    }

    /// Pushes the stack up by `rows` grey rows, which must be fewer than [`ROWS`], that are open in column `hole`.
    pub fn raise(&mut self, rows: usize, hole: usize) {
        let grey = (1 << rows) - 1;
        self.columns = self.columns.map(|column| column << rows | grey);
        self.columns[hole] &= !grey;
        self.rows.copy_within(..ROWS - rows, rows);
        self.rows[..rows].fill(FULL_ROW ^ 1 << hole);
    }

    /// Whether some piece would have no room to appear.
    pub fn blocks_entry(&self) -> bool {
        self.blocks_row(VISIBLE_HEIGHT as u32)
    }

    /// The same, if pieces appeared in this row.
    #[inline(always)]
    pub fn blocks_row(&self, row: u32) -> bool {
        let [_, _, _, a, b, c, d, ..] = self.columns;
        ((a | b | c) >> row & 0b11 | d >> row & 1) != 0
    }

    /// The lowest column, and how many rows an upright I would find ready in it.
    #[inline(always)]
    pub fn well(&self, heights: &[u32; WIDTH]) -> (usize, u32) {
        let lowest = (0..WIDTH).fold(u32::MAX, |lowest, x| lowest.min(heights[x] << 4 | x as u32));
        let (x, floor) = (lowest as usize & 15, lowest >> 4);
        let others = (0..WIDTH).fold(!0, |all, i| all & if i == x { !0 } else { self.columns[i] });
        (x, others.unbounded_shr(floor).trailing_ones())
    }

    #[inline(always)]
    pub fn fingerprint(&self) -> u64 {
        self.columns.chunks_exact(2).fold(0, |hash: u64, pair| {
            let word = u64::from(pair[0]) << 32 | u64::from(pair[1]);
            (hash ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
        })
    }
}
