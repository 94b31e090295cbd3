//! A piece on the board, as a study keeps it.

use serde::{Deserialize, Serialize};
use tetris_core::Piece;
use tetris_core::modern::{Tetromino, WIDTH, empty_board};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pose {
    pub piece: Tetromino,
    /// Clockwise quarter turns. Even an O keeps them, since a fumen diagram does.
    pub orientation: u8,
    pub x: i8,
    pub y: i8,
}

impl Pose {
    /// Returns `None` unless the piece is one of the modern seven.
    pub fn of(piece: &Piece) -> Option<Pose> {
        let kind = Tetromino::from_kind(piece.kind())?;
        Some(Pose { piece: kind, orientation: piece.orientation(), x: piece.x as i8, y: piece.y as i8 })
    }

    /// Returns the piece that covers just these cells, if one does.
    pub fn on_cells(cells: &[(i32, i32)]) -> Option<Pose> {
        let mut cells = cells.to_vec();
        cells.sort_unstable();
        let &(x, y) = cells.first()?;
        let shapes =
            Tetromino::ALL.into_iter().flat_map(|piece| (0..4).map(move |turns| piece.piece(turns, 0, 0)));
        let aligned = shapes.map(|shape| {
            let (left, bottom) = shape.sorted_cells()[0];
            shape.moved(x - left, y - bottom)
        });
        Pose::of(&aligned.into_iter().find(|piece| piece.sorted_cells() == cells)?)
    }

    pub fn to_piece(self) -> Piece {
        self.piece.piece(self.orientation, self.x.into(), self.y.into())
    }

    /// Whether the two cover the same cells, however they are turned.
    pub fn is_like(self, other: Pose) -> bool {
        self.to_piece().sorted_cells() == other.to_piece().sorted_cells()
    }

    pub(crate) fn is_sound(self) -> bool {
        self.orientation < 4 && empty_board().fits(&self.to_piece())
    }

    pub(crate) fn mirrored(self) -> Pose {
        let cells: Vec<_> = self.to_piece().cells().map(|(x, y)| (WIDTH as i32 - 1 - x, y)).collect();
        Pose::on_cells(&cells).unwrap_or(self)
    }
}
