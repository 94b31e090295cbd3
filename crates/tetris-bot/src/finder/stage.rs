//! Pieces named by the rows of the starting board, so that a set of them is the same in whatever order it is played.

use tetris_core::modern::{HEIGHT, Spin, Tetromino};

use crate::bits::ones;
use crate::placement::Footprint;
use crate::{Bitboard, Moves, Placement};

/// Over a stack this low, a piece reaches every place that is open to the sky.
pub(super) const LOW_STACK: usize = 16;

/// A piece on the starting board. Its rows lie apart if those between them clear before it is played.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Tile {
    /// A bit for each row that it has cells in.
    pub rows: u64,
    pub piece: Tetromino,
    pub orientation: u8,
    pub x: u8,
}

impl Tile {
    /// Every tile of `piece` in these rows.
    pub fn all(piece: Tetromino, rows: u64) -> impl Iterator<Item = Self> {
        let shapes =
            (0..Footprint::count(piece)).map(move |turns| (turns as u8, Footprint::of(piece, turns)));
        shapes.filter(move |(_, shape)| u32::from(shape.height) == rows.count_ones()).flat_map(
            move |(orientation, shape)| {
                (0..=10 - shape.width).map(move |x| Self { rows, piece, orientation, x })
            },
        )
    }

    /// The rows between its own, which must clear first.
    pub fn gaps(self) -> u64 {
        u64::MAX >> self.rows.leading_zeros() & u64::MAX << self.rows.trailing_zeros() & !self.rows
    }

    /// Each of its rows, and its cells there.
    pub fn cells(self) -> impl Iterator<Item = (usize, u16)> {
        ones(self.rows).zip(self.at(0).rows())
    }

    /// A number that looks random, so that a sum of them names a set of tiles.
    #[inline]
    pub fn key(self) -> u64 {
        let shape = u64::from(self.x) << 8 | u64::from(self.orientation) << 4 | self.piece as u64;
        mix(mix(self.rows) ^ shape)
    }

    fn at(self, y: usize) -> Placement {
        Placement::new(self.piece, self.orientation.into(), self.x.into(), y, Spin::None)
    }
}

/// This is SplitMix64's finaliser. The hash tables' own hash has only 32 bits in wasm.
pub(super) fn mix(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let number = (number ^ number >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    number ^ number >> 31
}

/// The board part of the way through a solution.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub board: Bitboard,
    /// A bit for each row of the starting board that has not cleared.
    left: u64,
}

impl Stage {
    /// The starting board is `board` once its full rows have cleared.
    pub fn new(board: &Bitboard) -> Self {
        let mut board = *board;
        board.clear_full_rows();
        Self { board, left: u64::MAX }
    }

    /// How many rows have cleared since the start.
    pub fn cleared(&self) -> usize {
        self.left.count_zeros() as usize
    }

    /// Where a row of the starting board is now.
    #[inline]
    pub fn row(&self, y: usize) -> usize {
        if self.left == u64::MAX { y } else { (self.left & !(u64::MAX << y)).count_ones() as usize }
    }

    /// Where `tile` lies now, if its rows have come together.
    #[inline]
    pub fn placement(&self, tile: Tile) -> Option<Placement> {
        if self.left & (tile.rows | tile.gaps()) != tile.rows {
            return None;
        }
        let placement = tile.at(self.row(tile.rows.trailing_zeros() as usize));
        (placement.top() <= HEIGHT).then_some(placement)
    }

    /// The tile that `placement` is now. There is none above the 64th row of the starting board.
    #[inline]
    pub fn tile(&self, placement: Placement) -> Option<Tile> {
        let above = self.rows_from(placement.top() - 1);
        let rows = self.rows_from(placement.y()) & (above ^ above.checked_sub(1)?);
        Some(Tile {
            rows,
            piece: placement.piece(),
            orientation: placement.orientation(),
            x: placement.x() as u8,
        })
    }

    /// The starting board's rows that are now at `y` or higher.
    #[inline]
    fn rows_from(&self, y: usize) -> u64 {
        match self.left {
            u64::MAX => u64::MAX << y,
            left => (0..y).fold(left, |rows, _| rows & rows.wrapping_sub(1)),
        }
    }

    #[inline]
    pub fn after(&self, placement: Placement) -> Self {
        let mut next = Self { board: Bitboard::EMPTY, left: self.left };
        next.board.copy_from(&self.board);
        if next.board.place(placement) > 0 {
            for (y, cells) in (placement.y()..placement.top()).zip(placement.rows()) {
                if self.board.rows()[y] | cells == Bitboard::FULL_ROW {
                    let rows = self.rows_from(y);
                    next.left ^= rows & rows.wrapping_neg();
                }
            }
        }
        next
    }

    /// Whether a piece can come to rest at `placement`, which has no spin. `list` is only room to work in.
    pub fn can_lock(&self, placement: Placement, list: &mut Vec<Placement>) -> bool {
        let board = &self.board;
        if !board.fits(placement) || placement.lowered(1).is_some_and(|lower| board.fits(lower)) {
            return false;
        }
        if board.height() <= LOW_STACK && board.has_open_sky(placement) {
            return true;
        }
        list.clear();
        Moves::default().generate_without_spins(board, placement.piece(), list);
        list.contains(&placement)
    }
}
