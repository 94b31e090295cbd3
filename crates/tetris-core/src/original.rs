//! Original: turns are looked up in 4 × 4 boxes, and the piece steps on a 30 ms frame counter.

use crate::field::{Field, Reach};
use crate::layout::{Layout, Randomiser};
use crate::piece::Offset;
use crate::rules::{Moment, Rules, Stage};
use crate::{Action, Kind, Ms, Phase, Piece, Shape};

const FRAME_MS: Ms = 30;
const SPAWN_COLUMN: i32 = 4;

pub(crate) static LAYOUT: Layout = Layout {
    width: 12,
    height: 20,
    hidden_rows: 0,
    open_top: false,
    shapes: &[
        boxed('T', &["..../TTT./.T..", ".T../TT../.T..", ".T../TTT.", ".T../.TT./.T.."]),
        boxed('J', &["J.../JJJ.", ".JJ./.J../.J..", "..../JJJ./..J.", ".J../.J../JJ.."]),
        boxed('L', &["..L./LLL.", ".L../.L../.LL.", "..../LLL./L...", "LL../.L../.L.."]),
        boxed('S', &[".SS./SS..", ".S../.SS./..S."]),
        boxed('Z', &["ZZ../.ZZ.", "..Z./.ZZ./.Z.."]),
        boxed('I', &["..../IIII", ".I../.I../.I../.I.."]),
        boxed('O', &[".OO./.OO."]),
    ],
    randomiser: Randomiser::UniformTurned,
    previews: 1,
};

/// Builds a shape from pictures of its box, whose top left cell is the origin.
const fn boxed(letter: char, pictures: &[&str]) -> Shape {
    const fn cells(pictures: &[&str], orientation: usize) -> [Offset; 4] {
        let picture = pictures[orientation % pictures.len()].as_bytes();
        let (mut cells, mut found, mut index) = ([(0, 0); 4], 0, 0);
        while index < picture.len() {
            if picture[index].is_ascii_alphabetic() {
                cells[found] = ((index % 5) as i8, -((index / 5) as i8));
                found += 1;
            }
            index += 1;
        }
        cells
    }
    let all: [&[Offset]; 4] =
        [&cells(pictures, 0), &cells(pictures, 1), &cells(pictures, 2), &cells(pictures, 3)];
    Shape::listed(Kind::named(letter), all.split_at(pictures.len()).0)
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Original {
    /// The piece falls a row on each frame whose number is a multiple of this period.
    period: u32,
    /// The frame of the latest step.
    stepped: u32,
}

impl Original {
    pub(crate) fn new() -> Original {
        Original { period: 30, stepped: 0 }
    }

    pub(crate) fn frame_at(time: Ms) -> u32 {
        time / FRAME_MS
    }

    fn score_row(&mut self, field: &mut Field) {
        field.score += match self.period {
            20.. => 10,
            10.. => 20,
            _ => 30,
        };
        if field.score.is_multiple_of(100) && self.period > 1 {
            self.period = self.period.saturating_sub(5).max(1);
            field.level += 1;
        }
    }
}

/// Moves a piece from the origin to where it appears.
pub(crate) fn entry(piece: &Piece) -> Piece {
    piece.moved(SPAWN_COLUMN, LAYOUT.height as i32 - 1)
}

impl Rules for Original {
    fn spawn(&mut self, field: &mut Field) {
        let piece = entry(&field.deal());
        field.appear_or_top_out(piece);
    }

    fn due(&self, _field: &Field) -> Option<Moment> {
        Some(((self.stepped + 1).next_multiple_of(self.period) * FRAME_MS, Stage::Gravity))
    }

    fn happen(&mut self, field: &mut Field, _stage: Stage) {
        self.stepped = Original::frame_at(field.now);
        if field.fall(Reach::Step) > 0 {
            return;
        }
        field.place();
        for _ in 0..field.clear_rows() {
            self.score_row(field);
        }
        if field.board.stack_height() == LAYOUT.height { field.end(Phase::Over) } else { self.spawn(field) }
    }

    fn press(&mut self, field: &mut Field, action: Action) {
        match action {
            Action::RotateCw => field.turn_in_place(1),
            Action::RotateCcw => field.turn_in_place(3),
            Action::HardDrop => _ = field.hard_drop(),
            _ => {}
        }
    }
}
