//! Proves that a box cannot be filled, whatever the order of the pieces and however they move.
//!
//! Rows that clear let a piece's own rows lie apart, so the tiles here may be split between any rows.
//! Covering the leftmost empty cell first leaves few choices, so this costs far less than the solver.

use rustc_hash::FxHashMap;
use tetris_core::modern::Tetromino;

use super::Area;
use crate::Bitboard;
use crate::placement::Footprint;

/// The highest box whose cells fit in a word: column by column, from the floor up.
pub(crate) const ROWS: usize = 6;

/// The most answers that are remembered: a table of 13 MB.
const MAX_KNOWN: usize = 450_000;

/// After covering this many cells for one question, the tiler gives up and says that the box may be filled.
const EFFORT: u32 = 200;

const STEPS_A_CELL: u64 = 2;

/// How many there are of each piece, a byte for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct PieceCounts(u64);

impl PieceCounts {
    pub fn with(self, piece: Tetromino) -> Self {
        Self(self.0 + (1 << (8 * piece as u32)))
    }

    pub fn without(self, piece: Tetromino) -> Self {
        Self(self.0 - (1 << (8 * piece as u32)))
    }

    pub fn has(self, piece: Tetromino) -> bool {
        (self.0 >> (8 * piece as u32)) as u8 != 0
    }
}

pub(super) struct Tiler {
    /// The tiles, indexed by the row of their first cell and then by piece. Each is moved so that its first cell is
    /// bit 0. Those that need fewer rows come first.
    tiles: [[Vec<Tile>; 7]; ROWS],
    known: FxHashMap<(u64, PieceCounts), bool>,
    effort: u32,
    work: u64,
}

#[derive(Clone, Copy)]
struct Tile {
    cells: u32,
    top: u32,
}

impl Default for Tiler {
    fn default() -> Self {
        let mut tiles: [[Vec<Tile>; 7]; ROWS] = Default::default();
        // This goes through every set of rows, in rising order of the highest.
        for rows in 1..1u32 << ROWS {
            let spread: Vec<_> = (0..ROWS).filter(|y| rows >> y & 1 == 1).collect();
            for piece in Tetromino::ALL {
                let shapes =
                    (0..Footprint::count(piece)).map(|orientation| Footprint::of(piece, orientation));
                for shape in shapes.filter(|shape| usize::from(shape.height) == spread.len()) {
                    let bit = |&(x, y): &(i8, i8)| 1 << (x as usize * ROWS + spread[y as usize]);
                    let cells: u32 = shape.cells.iter().map(bit).sum();
                    let first = cells.trailing_zeros();
                    tiles[first as usize][piece as usize]
                        .push(Tile { cells: cells >> first, top: rows.ilog2() });
                }
            }
        }
        Self { tiles, known: FxHashMap::default(), effort: 0, work: 0 }
    }
}

impl Tiler {
    /// Returns false only if no choice of pieces from `counts` can fill `area`.
    pub fn may_fill(&mut self, area: &Area, counts: PieceCounts) -> bool {
        if !splits_evenly(area) {
            return false;
        }
        if area.lines > ROWS {
            return true;
        }
        if self.known.len() >= MAX_KNOWN {
            self.known.clear();
        }
        self.effort = EFFORT;
        self.cover(empty_cells(area), area.lines as u32, counts)
    }

    /// The steps taken since the last call.
    pub fn take_work(&mut self) -> u64 {
        std::mem::take(&mut self.work)
    }

    fn cover(&mut self, empty: u64, lines: u32, counts: PieceCounts) -> bool {
        if empty == 0 || self.effort == 0 {
            return true;
        }
        if let Some(&known) = self.known.get(&(empty, counts)) {
            return known;
        }
        self.effort -= 1;
        self.work += STEPS_A_CELL;
        let first = empty.trailing_zeros();
        let covered = Tetromino::ALL.into_iter().filter(|&piece| counts.has(piece)).any(|piece| {
            let mut index = 0;
            while let Some(&tile) = self.tiles[first as usize % ROWS][piece as usize].get(index)
                && tile.top < lines
            {
                let cells = u64::from(tile.cells);
                if empty >> first & cells == cells
                    && self.cover(empty ^ cells << first, lines, counts.without(piece))
                {
                    return true;
                }
                index += 1;
            }
            false
        });
        if self.effort > 0 {
            self.known.insert((empty, counts), covered);
        }
        covered
    }
}

/// The empty cells of a box of at most [`ROWS`] rows, column by column.
pub(crate) fn empty_cells(area: &Area) -> u64 {
    area.rows().iter().rev().fold(0, |cells, row| cells << 1 | by_column(!row))
}

/// Moves bit `x` of a row to bit `x * ROWS`.
fn by_column(row: u16) -> u64 {
    let half = |bits: u16| (u64::from(bits & 31) * 0x10_8421) & 0x104_1041;
    half(row) | half(row >> 5) << (5 * ROWS)
}

/// Where no row is empty on both sides of a line between columns, no piece can ever lie across it: the
/// cells to its left must take whole pieces.
pub(crate) fn splits_evenly(area: &Area) -> bool {
    let (mut crossed, mut ones, mut twos) = (0, 0, 0u16);
    for row in area.rows() {
        let empty = !row & Bitboard::FULL_ROW;
        crossed |= empty & empty >> 1;
        // Each column's count of empty cells, modulo four.
        twos ^= ones & empty;
        ones ^= empty;
    }
    let mut walls = !crossed & Bitboard::FULL_ROW >> 1;
    while walls != 0 {
        let left = walls ^ (walls - 1);
        if !((ones & left).count_ones() + 2 * (twos & left).count_ones()).is_multiple_of(4) {
            return false;
        }
        walls &= walls - 1;
    }
    true
}
