//! The seven modern pieces.

use serde::{Deserialize, Serialize};

use crate::piece::Offset;
use crate::{Kind, Piece, Shape};

/// Where a piece's origin is when it appears, before its first row down.
pub const SPAWN: (i32, i32) = (4, 20);

/// Bags are drawn in this order, so stored replays depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tetromino {
    T,
    J,
    L,
    S,
    Z,
    I,
    O,
}

pub(super) static SHAPES: [Shape; 7] = {
    let mut shapes = [Tetromino::T.build_shape(); 7];
    let mut index = 1;
    while index < 7 {
        shapes[index] = Tetromino::ALL[index].build_shape();
        index += 1;
    }
    shapes
};

impl Tetromino {
    pub const ALL: [Tetromino; 7] = {
        use Tetromino::*;
        [T, J, L, S, Z, I, O]
    };

    pub const fn letter(self) -> char {
        b"TJLSZIO"[self as usize] as char
    }

    pub const fn kind(self) -> Kind {
        Kind::named(self.letter())
    }

    /// The piece that this one looks like in a mirror.
    pub const fn mirrored(self) -> Tetromino {
        match self {
            Tetromino::S => Tetromino::Z,
            Tetromino::Z => Tetromino::S,
            Tetromino::J => Tetromino::L,
            Tetromino::L => Tetromino::J,
            other => other,
        }
    }

    /// Returns the piece with this letter, in upper or lower case.
    pub fn from_letter(letter: char) -> Option<Tetromino> {
        Tetromino::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    pub fn from_kind(kind: Kind) -> Option<Tetromino> {
        Tetromino::from_letter(kind.letter())
    }

    /// Returns the piece's cells relative to its origin, after `orientation` clockwise quarter turns.
    pub const fn cells(self, orientation: u8) -> [Offset; 4] {
        let mut cells = match self {
            Tetromino::T => [(-1, 0), (0, 0), (1, 0), (0, 1)],
            Tetromino::J => [(-1, 0), (0, 0), (1, 0), (-1, 1)],
            Tetromino::L => [(-1, 0), (0, 0), (1, 0), (1, 1)],
            Tetromino::S => [(-1, 0), (0, 0), (0, 1), (1, 1)],
            Tetromino::Z => [(0, 0), (1, 0), (-1, 1), (0, 1)],
            Tetromino::I => [(-1, 0), (0, 0), (1, 0), (2, 0)],
            Tetromino::O => return [(0, 0), (1, 0), (0, 1), (1, 1)],
        };
        // The I piece turns about (0.5, −0.5), which comes to one more column with each turn.
        let drift = matches!(self, Tetromino::I) as i8;
        let mut step = 0;
        while step < 4 * (orientation as usize % 4) {
            let (x, y) = cells[step % 4];
            cells[step % 4] = (y + drift, -x);
            step += 1;
        }
        cells
    }

    const fn build_shape(self) -> Shape {
        match self {
            Tetromino::O => Shape::listed(self.kind(), &[&self.cells(0)]),
            _ => {
                Shape::listed(self.kind(), &[&self.cells(0), &self.cells(1), &self.cells(2), &self.cells(3)])
            }
        }
    }

    pub fn piece(self, orientation: u8, x: i32, y: i32) -> Piece {
        Piece::new(SHAPES[self as usize], orientation, x, y)
    }
}
