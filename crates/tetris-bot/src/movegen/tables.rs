//! The core's cells and kicks as compile-time offsets, for positions measured from a shape's corner.

use tetris_core::modern::{Kicks, Tetromino};

use super::grid::Offset;
use crate::bitboard::FULL_ROW;
use crate::placement::Footprint;

/// A kick table as a type, so that the flood fill is compiled for it.
pub(super) trait Turns {
    const PIECE: Tetromino;
    const KICKS: Kicks;
    /// Whether orientations 0 and 2 try the same offsets to reach R, and the same to reach L.
    const FLAT_ONES_KICK_ALIKE: bool = false;
}

/// J, L, S, T and Z have the same kicks and the same boxes, so one flood fill serves all five.
pub(super) struct CommonTurns;
pub(super) struct SrsITurns;
pub(super) struct SrsPlusITurns;

impl Turns for CommonTurns {
    const PIECE: Tetromino = Tetromino::T;
    const KICKS: Kicks = Kicks::Srs;
    const FLAT_ONES_KICK_ALIKE: bool = true;
}

impl Turns for SrsITurns {
    const PIECE: Tetromino = Tetromino::I;
    const KICKS: Kicks = Kicks::Srs;
}

impl Turns for SrsPlusITurns {
    const PIECE: Tetromino = Tetromino::I;
    const KICKS: Kicks = Kicks::SrsPlus;
}

/// What a turn by `quarters` into orientation `to` tries.
pub(super) const fn offsets<T: Turns>(to: usize, quarters: usize) -> &'static [(i8, i8)] {
    T::KICKS.offsets(T::PIECE, ((to + 4 - quarters) % 4) as u8, quarters as u8)
}

/// The positions that are free in a row above the stack.
pub(super) const fn sky(piece: Tetromino, orientation: usize) -> u16 {
    FULL_ROW >> (Footprint::new(piece, orientation).width - 1)
}

/// How far each of a turn's [`offsets`] moves the corner, and zeros after the last.
pub(super) const fn kicks<T: Turns>(to: usize, quarters: usize) -> [(i8, i8); 6] {
    let offsets = offsets::<T>(to, quarters);
    let before = Footprint::new(T::PIECE, (to + 4 - quarters) % 4).corner;
    let after = Footprint::new(T::PIECE, to).corner;
    let mut kicks = [(0, 0); 6];
    let mut i = 0;
    while i < offsets.len() {
        kicks[i] = (offsets[i].0 + after.0 - before.0, offsets[i].1 + after.1 - before.1);
        i += 1;
    }
    kicks
}

/// One of a turn's [`kicks`].
pub(super) struct Kick<T, const TO: usize, const QUARTERS: usize, const INDEX: usize>(T);

impl<T: Turns, const TO: usize, const QUARTERS: usize, const INDEX: usize> Offset
    for Kick<T, TO, QUARTERS, INDEX>
{
    const XY: (i8, i8) = kicks::<T>(TO, QUARTERS)[INDEX];
}

/// One of a piece's four cells.
pub(super) struct Cell<const PIECE: usize, const ORIENTATION: usize, const INDEX: usize>;

impl<const PIECE: usize, const ORIENTATION: usize, const INDEX: usize> Offset
    for Cell<PIECE, ORIENTATION, INDEX>
{
    const XY: (i8, i8) = Footprint::new(Tetromino::ALL[PIECE], ORIENTATION).cells[INDEX];
}

/// One of the cells diagonal to a T's centre; the first two are beside its point.
pub(super) struct Corner<const ORIENTATION: usize, const INDEX: usize>;

impl<const ORIENTATION: usize, const INDEX: usize> Offset for Corner<ORIENTATION, INDEX> {
    const XY: (i8, i8) = {
        let (x, y) = [(-1, 1), (1, 1), (1, -1), (-1, -1)][(ORIENTATION + INDEX) % 4];
        let corner = Footprint::new(Tetromino::T, ORIENTATION).corner;
        (x - corner.0, y - corner.1)
    };
}
