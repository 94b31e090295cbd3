//! The pieces that the randomiser has yet to deal from its bag.

use tetris_core::modern::Tetromino;

/// A set of pieces. It is never empty, since a bag that runs out is refilled at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bag(u8);

impl Bag {
    pub const FULL: Self = Self(0x7f);

    pub fn contains(self, piece: Tetromino) -> bool {
        self.0 >> piece as u8 & 1 != 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The bag's last piece, if only one is left. A player knows it before it is shown.
    pub fn only_piece(self) -> Option<Tetromino> {
        self.pieces().next().filter(|_| self.len() == 1)
    }

    pub fn pieces(self) -> impl Iterator<Item = Tetromino> {
        Tetromino::ALL.into_iter().filter(move |&piece| self.contains(piece))
    }

    /// The bag after `piece` is dealt.
    #[must_use]
    pub fn without(self, piece: Tetromino) -> Self {
        self.pieces().filter(|&other| other != piece).collect()
    }
}

impl FromIterator<Tetromino> for Bag {
    fn from_iter<I: IntoIterator<Item = Tetromino>>(pieces: I) -> Self {
        match pieces.into_iter().fold(0, |bits, piece| bits | 1 << piece as u8) {
            0 => Self::FULL,
            bits => Self(bits),
        }
    }
}
