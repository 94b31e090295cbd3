//! Painting the board, with a pointer or with a cursor.

use tetris_core::modern::{VISIBLE_HEIGHT, WIDTH};
use tetris_core::{Action, Board, Kind};

pub struct Brush {
    pub color: Kind,
    /// While set, fingers and keys paint instead of playing. A mouse always paints.
    pub cursor: Option<(i32, i32)>,
    stroke: Option<Stroke>,
}

#[derive(Clone, Copy)]
struct Stroke {
    paint: Option<Kind>,
    last: (i32, i32),
}

impl Default for Brush {
    fn default() -> Brush {
        Brush { color: Kind::GREY, cursor: None, stroke: None }
    }
}

impl Brush {
    pub fn is_down(&self) -> bool {
        self.stroke.is_some()
    }

    /// A stroke that starts on a cell of the chosen colour erases.
    pub(super) fn put_down(&mut self, board: &Board, (x, y): (i32, i32)) {
        let paint = Some(self.color).filter(|&color| board.cell(x, y) != Some(color));
        self.stroke = Some(Stroke { paint, last: (x, y) });
    }

    /// Paints every cell on the way, since a quick drag skips some.
    pub(super) fn drag(&mut self, board: &mut Board, to: (i32, i32)) {
        let Some(Stroke { paint, last }) = &mut self.stroke else { return };
        let (dx, dy) = (to.0 - last.0, to.1 - last.1);
        let steps = dx.abs().max(dy.abs()).max(1);
        for step in 1..=steps {
            board.set(last.0 + dx * step / steps, last.1 + dy * step / steps, *paint);
        }
        *last = to;
    }

    pub(super) fn lift(&mut self) {
        self.stroke = None;
    }

    pub(super) fn toggle_cursor(&mut self) {
        self.cursor = if self.cursor.is_some() { None } else { Some((4, 0)) };
    }

    /// The keys that turn a piece move the cursor up, since the Up key is one of them.
    pub(super) fn move_cursor(&mut self, action: Action) {
        let Some((x, y)) = &mut self.cursor else { return };
        let dy = i32::from(action.quarter_turns().is_some()) - i32::from(action == Action::SoftDrop);
        *x = (*x + action.direction().unwrap_or(0)).rem_euclid(WIDTH as i32);
        *y = (*y + dy).rem_euclid(VISIBLE_HEIGHT as i32);
    }
}
