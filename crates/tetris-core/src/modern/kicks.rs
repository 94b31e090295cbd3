//! Turning with kicks, and telling a spin from a turn.

use serde::{Deserialize, Serialize};

use super::{Spin, Tetromino};
use crate::piece::Offset;
use crate::{Board, Error, Piece};

/// A table of wall kicks. Replays store a table as its position in this list, so add new ones at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Kicks {
    #[default]
    #[serde(rename = "srs")]
    Srs,
    /// This is like `Srs`, but the I piece's kicks are symmetric.
    #[serde(rename = "srs+")]
    SrsPlus,
}

/// For each starting orientation: the offsets of a clockwise turn, a half turn and an anticlockwise turn.
type Table = [[&'static [Offset]; 3]; 4];

#[rustfmt::skip]
const JLSTZ: Table = [
    [&[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)], &[(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],    &[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)]],
    [&[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],     &[(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],      &[(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)]],
    [&[(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],    &[(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)], &[(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)]],
    [&[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],  &[(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],   &[(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)]],
];

#[rustfmt::skip]
const I_SRS: Table = [
    [&[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)], &[(0, 0)], &[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)]],
    [&[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)], &[(0, 0)], &[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)]],
    [&[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)], &[(0, 0)], &[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)]],
    [&[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)], &[(0, 0)], &[(0, 0), (-2, 0), (1, 0), (-2, -1), (1, 2)]],
];

#[rustfmt::skip]
const I_SRS_PLUS: Table = [
    [&[(0, 0), (1, 0), (-2, 0), (-2, -1), (1, 2)], &[(0, 0), (0, 1)],  &[(0, 0), (-1, 0), (2, 0), (2, -1), (-1, 2)]],
    [&[(0, 0), (-1, 0), (2, 0), (-1, 2), (2, -1)], &[(0, 0), (1, 0)],  &[(0, 0), (-1, 0), (2, 0), (-1, -2), (2, 1)]],
    [&[(0, 0), (2, 0), (-1, 0), (2, 1), (-1, -2)], &[(0, 0), (0, -1)], &[(0, 0), (-2, 0), (1, 0), (-2, 1), (1, -2)]],
    [&[(0, 0), (1, 0), (-2, 0), (1, -2), (-2, 1)], &[(0, 0), (-1, 0)], &[(0, 0), (1, 0), (-2, 0), (1, 2), (-2, -1)]],
];

/// A turn that succeeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub piece: Piece,
    /// Whether it was a quarter turn that needed its last kick, which makes any spin a full one.
    pub used_last_kick: bool,
}

impl Kicks {
    pub const ALL: [Kicks; 2] = [Kicks::Srs, Kicks::SrsPlus];

    pub fn name(self) -> &'static str {
        ["srs", "srs+"][self as usize]
    }

    pub fn parse(name: &str) -> Result<Kicks, Error> {
        Error::choose("kicks", name, &Kicks::ALL, Kicks::name)
    }

    /// Returns the offsets that 1, 2 or 3 clockwise quarter turns try in order, `(0, 0)` first. O has none.
    pub const fn offsets(self, piece: Tetromino, from: u8, quarter_turns: u8) -> &'static [Offset] {
        let table = match (piece, self) {
            (Tetromino::O, _) => return &[],
            (Tetromino::I, Kicks::Srs) => &I_SRS,
            (Tetromino::I, Kicks::SrsPlus) => &I_SRS_PLUS,
            _ => &JLSTZ,
        };
        match quarter_turns % 4 {
            0 => &[],
            turns => table[from as usize % 4][turns as usize - 1],
        }
    }

    pub fn turn(self, board: &Board, piece: &Piece, quarter_turns: u8) -> Option<Turn> {
        let offsets = self.offsets(Tetromino::from_kind(piece.kind())?, piece.orientation(), quarter_turns);
        let turned = piece.turned(quarter_turns);
        let index = offsets.iter().position(|&(x, y)| board.fits_moved(&turned, x.into(), y.into()))?;
        Some(Turn {
            piece: turned.moved(offsets[index].0.into(), offsets[index].1.into()),
            used_last_kick: quarter_turns != 2 && index == offsets.len() - 1,
        })
    }
}

impl Turn {
    /// Returns the spin that the piece makes if it locks where this turn left it.
    pub fn spin(&self, board: &Board) -> Spin {
        if self.piece.kind() != const { Tetromino::T.kind() } {
            return Spin::None;
        }
        // The corners are listed clockwise, so that corners n and n + 1 are beside the point of orientation n.
        let corners = [(-1, 1), (1, 1), (1, -1), (-1, -1)];
        let taken = corners.map(|(dx, dy)| !board.is_free(self.piece.x + dx, self.piece.y + dy));
        let front = usize::from(self.piece.orientation());
        match taken.iter().filter(|&&taken| taken).count() {
            0..3 => Spin::None,
            _ if self.used_last_kick || taken[front % 4] && taken[(front + 1) % 4] => Spin::Full,
            _ => Spin::Mini,
        }
    }
}
