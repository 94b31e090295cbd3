//! Boards as rectangles, which every format then draws alike.

use tetris_core::Kind;

use super::palette::Colour;
use crate::slides::{FEWEST_ROWS, Slide};

/// A cell's side, in pixels.
const CELL: usize = 24;
const MARGIN: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Rectangle {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
    pub colour: Colour,
}

pub(super) struct Scene {
    pub width: usize,
    pub height: usize,
    /// Later ones cover earlier ones.
    pub rectangles: Vec<Rectangle>,
}

impl Scene {
    /// Draws boards side by side, each with its bottom `rows` rows.
    pub fn new(boards: &[Slide], rows: usize) -> Scene {
        let rows = rows.max(FEWEST_ROWS);
        let width = MARGIN + boards.iter().map(|slide| slide.board.width() * CELL + MARGIN).sum::<usize>();
        let mut scene = Scene { width, height: rows * CELL + 2 * MARGIN, rectangles: Vec::new() };
        scene.fill((0, 0), (width, scene.height), Colour::PAPER);
        let mut left = MARGIN;
        for slide in boards {
            scene.board(left, slide, rows);
            left += slide.board.width() * CELL + MARGIN;
        }
        scene
    }

    fn fill(&mut self, (left, top): (usize, usize), (width, height): (usize, usize), colour: Colour) {
        self.rectangles.push(Rectangle { left, top, width, height, colour });
    }

    fn square(&mut self, (left, top): (usize, usize), inset: usize, colour: Colour) {
        let side = CELL - 1 - 2 * inset;
        self.fill((left + inset, top + inset), (side, side), colour);
    }

    fn board(&mut self, left: usize, slide: &Slide, rows: usize) {
        let columns = slide.board.width();
        self.fill((left, MARGIN), (columns * CELL, rows * CELL), Colour::WELL);
        (1..columns).for_each(|x| self.fill((left + x * CELL - 1, MARGIN), (1, rows * CELL), Colour::GRID));
        (1..rows).for_each(|y| self.fill((left, MARGIN + y * CELL - 1), (columns * CELL, 1), Colour::GRID));
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let (corner, cell) = ((left + x * CELL, MARGIN + (rows - 1 - y) * CELL), (x as i32, y as i32));
            let piece =
                slide.piece.filter(|piece| piece.cells().any(|own| own == cell)).map(|piece| piece.kind());
            if let Some(kind) = piece.or(slide.board.cell(cell.0, cell.1)) {
                self.tile(corner, kind, piece.is_some());
            }
            if slide.marks.contains(&(x as u8, y as u8)) {
                self.square(corner, 5, Colour::PAPER);
                self.square(corner, 7, Colour::INK);
            }
        }
    }

    /// The piece that has just been put down is lighter than the rest.
    fn tile(&mut self, corner: (usize, usize), kind: Kind, is_new: bool) {
        let colour = Colour::of(kind);
        self.square(corner, 0, if is_new { colour.lighter() } else { colour });
        if kind != Kind::GREY {
            self.square(corner, 6, if is_new { Colour::INK } else { colour.darker() });
            self.square(corner, 7, if is_new { colour.lighter() } else { colour });
        }
    }
}
