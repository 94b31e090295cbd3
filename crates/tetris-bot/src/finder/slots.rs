//! The places where a T might spin, and how far each is from being ready.

use tetris_core::modern::{HEIGHT, Spin, Tetromino, WIDTH};

use super::stage::{Stage, Tile, mix};
use crate::bits::ones;
use crate::placement::pack;
use crate::{Bitboard, Placement};

/// A slot's rows, with those that clear between them first, span at most this many.
const SPAN: usize = 8;

/// The first cell of each row of a window.
const EACH_ROW: u128 = u128::MAX / 0xffff;

/// The starting board with the tiles that are down, and no row cleared. Four rows make a word.
pub(super) struct Filled([u64; 16]);

impl Filled {
    pub fn new(board: &Bitboard) -> Self {
        let (rows, _) = board.rows().as_chunks();
        Self(std::array::from_fn(|index| rows.get(index).copied().map_or(0, pack)))
    }

    /// Puts a tile down, or takes it up again.
    #[inline]
    pub fn toggle(&mut self, tile: Tile) {
        tile.cells().for_each(|(y, cells)| self.0[y / 4] ^= u64::from(cells) << (y % 4 * 16));
    }

    /// The [`SPAN`] rows from `bottom` up, 16 bits to each.
    #[inline]
    fn window(&self, bottom: usize) -> u128 {
        let four_rows = |index: usize| {
            let words = u128::from(self.0[(index + 1) % 16]) << 64 | u128::from(self.0[index % 16]);
            (words >> (bottom % 4 * 16)) as u64
        };
        u128::from(four_rows(bottom / 4 + 1)) << 64 | u128::from(four_rows(bottom / 4))
    }
}

/// A T, and which of its rows it is to clear.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    pub tile: Tile,
    lines: u8,
    bottom: u8,
    /// The T's cells, in the window from its lowest row.
    cells: u128,
    /// The cells that must be filled first: the rest of the rows that it clears, and all of its gaps.
    wanted: u128,
}

impl Slot {
    /// Every slot of `lines` lines that `pieces` pieces before the T might make ready.
    pub fn all(board: &Bitboard, lines: u8, pieces: usize) -> Vec<Self> {
        let whole = |rows| ones(rows).map(|y| u128::from(Bitboard::FULL_ROW) << (16 * y)).sum::<u128>();
        let (filled, mut slots) = (Filled::new(board), Vec::new());
        for tile in (1..1 << SPAN).step_by(2).flat_map(|rows| Tile::all(Tetromino::T, rows)) {
            let cells: u128 = tile.cells().map(|(y, cells)| u128::from(cells) << (16 * y)).sum();
            let parts = (1..=tile.rows).filter(|rows| rows & !tile.rows == 0);
            for cleared in parts.filter(|rows| rows.count_ones() == lines.into()) {
                let wanted = whole(cleared | tile.gaps()) & !cells;
                let at = |bottom: usize| {
                    let tile = Tile { rows: tile.rows << bottom, ..tile };
                    Self { tile, lines, bottom: bottom as u8, cells, wanted }
                };
                let raised = (0..HEIGHT.min(board.height() + 4 * pieces + 1)).map(at);
                slots.extend(raised.filter(|slot| slot.missing(&filled, pieces).is_some()));
            }
        }
        slots
    }

    /// How many cells must still be filled, unless the slot is blocked or `pieces` pieces cannot fill them.
    #[inline]
    pub fn missing(&self, filled: &Filled, pieces: usize) -> Option<u32> {
        let window = filled.window(self.bottom.into());
        let missing = self.wanted & !window;
        if window & self.cells != 0 {
            return None;
        }
        if missing == 0 || pieces == 0 {
            return (missing == 0).then_some(0);
        }
        let count = missing.count_ones();
        (count as usize <= 4 * pieces && pieces_needed(missing) <= pieces).then_some(count)
    }

    /// The highest cell that must still be filled, on the starting board.
    pub fn last_missing(&self, filled: &Filled) -> Option<(usize, usize)> {
        let bit = (self.wanted & !filled.window(self.bottom.into())).checked_ilog2()? as usize;
        Some((bit % 16, usize::from(self.bottom) + bit / 16))
    }

    /// This differs from the key of a T that is only put on the same cells.
    pub fn key(&self) -> u64 {
        mix(self.tile.key())
    }

    /// Where the T lies on this board, if it would have three corners taken there.
    #[inline]
    pub fn cornered(&self, stage: &Stage) -> Option<Placement> {
        let placement = stage.placement(self.tile)?;
        let x = placement.x() + usize::from(self.tile.orientation != 1);
        let y = placement.y() + usize::from(self.tile.orientation != 0);
        let corners = |y: usize| {
            let row = stage.board.rows().get(y).map_or(u16::MAX, |row| row << 1 | 1 | 2 << WIDTH) >> x;
            (row & 1) + (row >> 2 & 1)
        };
        (corners(y.wrapping_sub(1)) + corners(y + 1) >= 3).then(|| placement.with_spin(Spin::Full))
    }

    /// Whether `spin`, from [`cornered`](Self::cornered), is one of a T's placements and clears exactly the slot's lines.
    pub fn is_made(&self, stage: &Stage, spin: Placement, placements: &[Placement]) -> bool {
        placements.contains(&spin) && { stage.board }.place(spin) == self.lines
    }
}

/// No piece fills cells of a slot on both sides of a column that lacks none, so each run of columns takes its own.
fn pieces_needed(missing: u128) -> usize {
    let halves = missing as u64 | (missing >> 64) as u64;
    let quarters = halves | halves >> 32;
    let (mut columns, mut pieces) = ((quarters | quarters >> 16) as u16, 0);
    while columns != 0 {
        let run = columns & !(columns + (columns & columns.wrapping_neg()));
        let cells = (missing & (EACH_ROW * u128::from(run))).count_ones();
        pieces += cells.div_ceil(4) as usize;
        columns ^= run;
    }
    pieces
}
