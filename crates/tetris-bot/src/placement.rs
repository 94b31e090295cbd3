//! A piece at rest.

use std::fmt;

use tetris_core::Piece;
use tetris_core::modern::{HEIGHT, Spin, Tetromino, WIDTH};

/// One orientation of a piece, measured from the bottom left corner of the smallest box around it.
#[derive(Clone, Copy)]
pub(crate) struct Footprint {
    pub cells: [(i8, i8); 4],
    /// Where that corner lies from the origin that the core uses for this piece.
    pub corner: (i8, i8),
    /// The cells as four rows of 16 bits.
    pub rows: u64,
    pub width: u8,
    pub height: u8,
}

/// There are four for each piece, and four spare ones that save a bounds check.
static FOOTPRINTS: [Footprint; 32] = {
    let mut shapes = [Footprint::new(Tetromino::O, 0); 32];
    let mut index = 0;
    while index < 28 {
        shapes[index] = Footprint::new(Tetromino::ALL[index / 4], index % 4);
        index += 1;
    }
    shapes
};

impl Footprint {
    pub const fn new(piece: Tetromino, orientation: usize) -> Self {
        let mut cells = piece.cells(orientation as u8);
        let mut corner = cells[0];
        let mut i = 0;
        while i < 4 {
            let (x, y) = cells[i];
            corner = (if x < corner.0 { x } else { corner.0 }, if y < corner.1 { y } else { corner.1 });
            i += 1;
        }
        let (mut rows, mut columns) = (0u64, 0u8);
        while i > 0 {
            i -= 1;
            cells[i] = (cells[i].0 - corner.0, cells[i].1 - corner.1);
            rows |= 1 << (cells[i].0 + 16 * cells[i].1);
            columns |= 1 << cells[i].0;
        }
        Self { cells, corner, rows, width: columns.count_ones() as u8, height: (rows.ilog2() / 16 + 1) as u8 }
    }

    #[inline]
    pub fn of(piece: Tetromino, orientation: usize) -> &'static Self {
        &FOOTPRINTS[4 * piece as usize + orientation % 4]
    }

    /// How many different shapes `piece` has. They are its first orientations; the rest repeat them.
    pub const fn count(piece: Tetromino) -> usize {
        match piece {
            Tetromino::O => 1,
            Tetromino::I | Tetromino::S | Tetromino::Z => 2,
            Tetromino::T | Tetromino::J | Tetromino::L => 4,
        }
    }
}

/// A way for a piece to lock. Two are equal exactly when their piece, cells and spin are.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placement(
    /// From the lowest bit: x (4 bits), y (12), orientation (2), piece (6) and spin.
    u32,
);

impl Placement {
    /// `x` and `y` are the leftmost column and the lowest row that the piece covers.
    #[inline]
    pub(crate) fn new(piece: Tetromino, orientation: usize, x: usize, y: usize, spin: Spin) -> Self {
        let orientation = (orientation & (Footprint::count(piece) - 1)) as u32;
        Self((piece as u32) << 18 | orientation << 16).with_spin(spin).at(x, y)
    }

    /// The placement where `piece` is now, if it is a tetromino that lies on the board.
    pub fn from_piece(piece: &Piece, spin: Spin) -> Option<Self> {
        let kind = Tetromino::from_kind(piece.kind())?;
        let ((x, y), (right, top)) = piece.bounds();
        let on_board = x >= 0 && y >= 0 && right < WIDTH as i32 && top < HEIGHT as i32;
        let is_modern = *piece == kind.piece(piece.orientation(), piece.x, piece.y);
        (on_board && is_modern)
            .then(|| Self::new(kind, piece.orientation().into(), x as usize, y as usize, spin))
    }

    /// The placement with its leftmost column at `x` and its lowest row at `y`, if that lies on the board.
    pub fn from_corner(piece: Tetromino, orientation: u8, x: usize, y: usize, spin: Spin) -> Option<Self> {
        let footprint = Footprint::of(piece, orientation.into());
        let is_on_board =
            x <= WIDTH - usize::from(footprint.width) && y <= HEIGHT - usize::from(footprint.height);
        is_on_board.then(|| Self::new(piece, orientation.into(), x, y, spin))
    }

    /// The placement that covers these cells, with no spin, if the piece has their shape and they lie on the board.
    pub fn on_cells(piece: Tetromino, mut cells: [(i32, i32); 4]) -> Option<Self> {
        cells.sort_unstable();
        let (x, y) = (cells[0].0 as usize, cells.iter().map(|cell| cell.1).min()? as usize);
        let turned = |orientation| Self::from_corner(piece, orientation as u8, x, y, Spin::None);
        (0..Footprint::count(piece)).filter_map(turned).find(|placement| placement.cells() == cells)
    }

    /// The core's piece on the same cells. I, S and Z come in orientation 0 or 1.
    pub fn to_piece(self) -> Piece {
        let (x, y) = self.footprint().corner;
        self.piece().piece(self.orientation(), self.x() as i32 - i32::from(x), self.y() as i32 - i32::from(y))
    }

    #[inline]
    pub fn piece(self) -> Tetromino {
        Tetromino::ALL[(self.0 >> 18) as usize % 8]
    }

    #[inline]
    pub fn spin(self) -> Spin {
        match self.0 >> 24 {
            0 => Spin::None,
            1 => Spin::Mini,
            _ => Spin::Full,
        }
    }

    /// The same cells with another spin, which the piece may not be able to have there.
    #[inline]
    pub fn with_spin(self, spin: Spin) -> Self {
        Self(self.0 & 0xff_ffff | (spin as u32) << 24)
    }

    /// Clockwise quarter turns: the fewest that give this shape.
    #[inline]
    pub fn orientation(self) -> u8 {
        (self.0 >> 16) as u8 % 4
    }

    /// Its cells as `(x, y)`, sorted by x, then y.
    pub fn cells(self) -> [(i32, i32); 4] {
        let at = |(x, y)| (self.x() as i32 + i32::from(x), self.y() as i32 + i32::from(y));
        let mut cells = self.footprint().cells.map(at);
        cells.sort_unstable();
        cells
    }

    /// The same placement this many rows lower, unless that is below the floor.
    pub fn lowered(self, rows: usize) -> Option<Self> {
        Some(self.at(self.x(), self.y().checked_sub(rows)?))
    }

    #[inline]
    pub(crate) fn at(self, x: usize, y: usize) -> Self {
        Self(self.0 & !0xffff).further((16 * y + x) as u32)
    }

    /// The same piece moved along by `bits`, where 1 is a column and 16 is a row.
    #[inline]
    pub(crate) fn further(self, bits: u32) -> Self {
        Self(self.0 + bits)
    }

    #[inline]
    pub(crate) fn footprint(self) -> &'static Footprint {
        &FOOTPRINTS[(self.0 >> 16) as usize % 32]
    }

    /// The leftmost column that the piece covers.
    #[inline]
    pub fn x(self) -> usize {
        self.0 as usize % 16
    }

    /// The lowest row that the piece covers.
    #[inline]
    pub fn y(self) -> usize {
        usize::from(self.0 as u16 / 16)
    }

    /// The row above the highest that the piece covers.
    #[inline]
    pub fn top(self) -> usize {
        self.y() + usize::from(self.footprint().height)
    }

    /// The cells in the four rows from [`y`](Self::y) up, as [`Bitboard`](crate::Bitboard) has them.
    #[inline]
    pub fn rows(self) -> [u16; 4] {
        unpack(self.footprint().rows << self.x())
    }
}

impl fmt::Debug for Placement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{:?} {:?} {}", self.piece(), self.cells(), self.spin().name())
    }
}

#[inline]
pub(crate) fn pack(rows: [u16; 4]) -> u64 {
    rows.iter().rev().fold(0, |word, &row| word << 16 | u64::from(row))
}

pub(crate) fn unpack(word: u64) -> [u16; 4] {
    [word as u16, (word >> 16) as u16, (word >> 32) as u16, (word >> 48) as u16]
}
