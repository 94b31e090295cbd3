//! Pivot: turns are computed, so a piece is nothing but its shape, and the board is any size.

use crate::field::{Field, Reach};
use crate::layout::{Layout, Randomiser};
use crate::rules::{Moment, Rules, Stage};
use crate::{Action, Board, Kind, Ms, Phase, Piece, Shape};

pub(crate) static LAYOUT: Layout = Layout {
    width: 10,
    height: 20,
    hidden_rows: 0,
    open_top: true,
    shapes: &[
        Shape::pivoting(Kind::named('T'), &[(0, 0), (-1, 0), (1, 0), (0, 1)]),
        Shape::pivoting(Kind::named('J'), &[(0, 0), (-1, 0), (1, 0), (-1, 1)]),
        Shape::pivoting(Kind::named('L'), &[(0, 0), (-1, 0), (1, 0), (1, 1)]),
        Shape::pivoting(Kind::named('S'), &[(0, 0), (-1, 0), (0, 1), (1, 1)]),
        Shape::pivoting(Kind::named('Z'), &[(0, 0), (1, 0), (0, 1), (-1, 1)]),
        Shape::pivoting(Kind::named('I'), &[(0, 0), (-1, 0), (1, 0), (2, 0)]),
        Shape::listed(Kind::named('O'), &[&[(0, 0), (1, 0), (0, 1), (1, 1)]]),
    ],
    randomiser: Randomiser::Uniform,
    previews: 1,
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pivot {
    /// When the piece appeared or last stepped.
    stepped: Ms,
}

impl Pivot {
    fn lock(&mut self, field: &mut Field) {
        let top = field.board.height() as i32;
        let sticks_out = field.piece.is_some_and(|piece| piece.cells().any(|(_, y)| y >= top));
        field.place();
        if sticks_out {
            return field.end(Phase::Over);
        }
        field.score += 100 * u64::from(field.clear_rows()).pow(2);
        field.level = 1 + field.lines / 10;
        self.spawn(field);
    }
}

/// Moves a piece from the origin to where it appears.
pub(crate) fn entry(piece: &Piece, board: &Board) -> Piece {
    let (_, (_, highest)) = piece.bounds();
    piece.moved((board.width() as i32 - 1) / 2, board.height() as i32 - 1 - highest)
}

impl Rules for Pivot {
    fn spawn(&mut self, field: &mut Field) {
        let piece = field.deal();
        field.appear_or_top_out(entry(&piece, &field.board));
        self.stepped = field.now;
    }

    fn due(&self, field: &Field) -> Option<Moment> {
        let step = 870u32.saturating_sub(field.level.saturating_mul(70)).max(100);
        Some((self.stepped + step, Stage::Gravity))
    }

    fn happen(&mut self, field: &mut Field, _stage: Stage) {
        self.stepped = field.now;
        if field.fall(Reach::Step) == 0 {
            self.lock(field);
        }
    }

    fn press(&mut self, field: &mut Field, action: Action) {
        match action {
            Action::RotateCw => field.turn_in_place(1),
            Action::RotateCcw => field.turn_in_place(3),
            Action::HardDrop => {
                field.hard_drop();
                self.lock(field);
            }
            _ => {}
        }
    }
}
