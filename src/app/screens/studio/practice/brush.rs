//! Painting the board, with a pointer or with a cursor.

use tetris_core::modern::{VISIBLE_HEIGHT, WIDTH};
use tetris_core::{Action, Board, Kind};

use crate::app::dom::el;
use crate::cells::{Cells, Style};

#[derive(Default)]
pub struct Brush {
    /// While set, fingers and keys paint instead of playing. A mouse always paints.
    pub cursor: Option<(i32, i32)>,
    stroke: Option<Stroke>,
}

#[derive(Clone, Copy)]
struct Stroke {
    paint: Option<Kind>,
    last: (i32, i32),
}

/// The cell under a point of the page, if it is on the board.
pub fn cell_under((x, y): (f64, f64), cells: &Cells) -> Option<(i32, i32)> {
    let [left, top, width, height] = el("#board").rect();
    let (across, up) = ((x - left) / width, 1.0 - (y - top) / height);
    let cell = ((across * cells.columns as f64) as i32, (up * cells.rows() as f64) as i32);
    ((0.0..1.0).contains(&across) && (0.0..1.0).contains(&up)).then_some(cell)
}

impl Brush {
    pub fn is_down(&self) -> bool {
        self.stroke.is_some()
    }

    /// A stroke that starts on a cell of the chosen colour erases.
    pub fn put_down(&mut self, board: &Board, cell: (i32, i32)) {
        let color = el("[name=brush]:checked").value().chars().next().and_then(Kind::from_letter);
        self.stroke =
            Some(Stroke { paint: color.filter(|_| board.cell(cell.0, cell.1) != color), last: cell });
    }

    /// Paints every cell on the way, since a quick drag skips some.
    pub fn drag(&mut self, board: &mut Board, to: (i32, i32)) {
        let Some(Stroke { paint, last }) = &mut self.stroke else { return };
        let (dx, dy) = (to.0 - last.0, to.1 - last.1);
        let steps = dx.abs().max(dy.abs()).max(1);
        (1..=steps)
            .for_each(|step| board.set(last.0 + dx * step / steps, last.1 + dy * step / steps, *paint));
        *last = to;
    }

    pub fn lift(&mut self) {
        self.stroke = None;
    }

    /// The turning keys move the cursor up, as the Up key turns.
    pub fn move_cursor(&mut self, action: Action) {
        let Some((x, y)) = &mut self.cursor else { return };
        let dy = i32::from(action.quarter_turns().is_some()) - i32::from(action == Action::SoftDrop);
        *x = (*x + action.direction().unwrap_or(0)).rem_euclid(WIDTH as i32);
        *y = (*y + dy).rem_euclid(VISIBLE_HEIGHT as i32);
    }

    pub fn draw_cursor(&self, cells: &mut Cells, board: &Board) {
        if let Some((x, y)) = self.cursor {
            cells.set(x, y, board.cell(x, y), Style::Suggested);
        }
    }
}
