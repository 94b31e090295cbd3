//! The number that holds a page's piece and its flags.

use tetris_core::modern::Tetromino;

use super::field::{HEIGHT, cell_at, cell_count, index_of};
use crate::stack::{COLOURS, colour_number};
use crate::{Error, Fault, Pose};

pub(super) const RISE: u32 = 1;
pub(super) const MIRROR: u32 = 2;
/// This flag asks an editor for the usual colours. It changes no cell.
pub(super) const COLOURED: u32 = 4;
pub(super) const NEW_COMMENT: u32 = 8;
pub(super) const NO_LOCK: u32 = 16;
/// A page's piece is one of eight kinds, counting "no piece", in one of four orientations.
const PIECE_FORMS: u32 = 32;
/// This takes the format's orientations to ours, and ours to the format's.
const ORIENTATIONS: [u8; 4] = [2, 1, 0, 3];

/// The format places a symmetric piece by one of its cells, not by the point that it turns about.
fn offset(piece: Tetromino, orientation: u8) -> (i32, i32) {
    match (piece, orientation) {
        (Tetromino::O, _) | (Tetromino::S | Tetromino::Z, 0) => (0, -1),
        (Tetromino::I | Tetromino::S, 1) => (-1, 0),
        (Tetromino::I, 2) => (0, 1),
        (Tetromino::Z, 3) => (1, 0),
        _ => (0, 0),
    }
}

/// Returns the piece and the flags.
pub(super) fn read(action: u32, height: u32) -> Result<(Option<Pose>, u32), Error> {
    let (form, place, cells) = (action % PIECE_FORMS, action / PIECE_FORMS, cell_count(height));
    let pose = COLOURS[form as usize % 8].and_then(Tetromino::from_kind).map(|piece| {
        let orientation = ORIENTATIONS[form as usize / 8];
        let ((x, y), (dx, dy)) = (cell_at(place % cells, height), offset(piece, orientation));
        Pose { piece, orientation, x: (x + dx) as i8, y: (y + dy) as i8 }
    });
    if pose.is_none_or(Pose::is_sound) {
        Ok((pose, place / cells))
    } else {
        Err(Fault::DiagramDamaged.into())
    }
}

/// Returns `None` if the piece is above the field.
pub(super) fn write(pose: Option<Pose>, flags: u32) -> Option<u32> {
    let piece = pose.map_or(Some(0), |Pose { piece, orientation, x, y }| {
        let (dx, dy) = offset(piece, orientation);
        let cell = Some((i32::from(x) - dx, i32::from(y) - dy)).filter(|&(_, y)| y < HEIGHT as i32)?;
        let form = 8 * ORIENTATIONS[usize::from(orientation)] + colour_number(Some(piece.kind()));
        Some(index_of(cell) * PIECE_FORMS + u32::from(form))
    })?;
    Some(flags * cell_count(HEIGHT) * PIECE_FORMS + piece)
}
