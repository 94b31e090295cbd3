//! Painting the board, with a pointer or with a cursor.

use tetris_core::modern::{VISIBLE_HEIGHT, WIDTH};
use tetris_core::{Action, Kind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Colour(Kind),
    /// Four cells that make a piece are a move.
    Place,
    Mark,
}

pub struct Brush {
    pub tool: Tool,
    /// The cells of the piece that is being placed.
    pub picked: Vec<(i32, i32)>,
    /// While set, fingers and keys paint instead of playing. A mouse always paints.
    pub cursor: Option<(i32, i32)>,
    stroke: Option<Stroke>,
}

#[derive(Clone, Copy)]
struct Stroke {
    erases: bool,
    last: (i32, i32),
}

impl Default for Brush {
    fn default() -> Brush {
        Brush { tool: Tool::Colour(Kind::GREY), picked: Vec::new(), cursor: None, stroke: None }
    }
}

impl Brush {
    pub fn is_down(&self) -> bool {
        self.stroke.is_some()
    }

    /// A stroke that starts on a cell that the tool has already filled erases.
    pub(super) fn put_down(&mut self, cell: (i32, i32), is_filled: bool) {
        self.stroke = Some(Stroke { erases: is_filled, last: cell });
    }

    /// Returns every cell on the way, since a quick drag skips some, and whether they are to be filled.
    pub(super) fn drag(&mut self, to: (i32, i32)) -> Option<(Vec<(i32, i32)>, bool)> {
        let stroke = self.stroke.as_mut()?;
        let (x, y) = std::mem::replace(&mut stroke.last, to);
        let (dx, dy) = (to.0 - x, to.1 - y);
        let steps = dx.abs().max(dy.abs()).max(1);
        Some((
            (1..=steps).map(|step| (x + dx * step / steps, y + dy * step / steps)).collect(),
            !stroke.erases,
        ))
    }

    pub(super) fn lift(&mut self) {
        self.stroke = None;
    }

    pub(super) fn toggle_cursor(&mut self) {
        self.cursor = if self.cursor.is_some() { None } else { Some((4, 0)) };
        if self.cursor.is_none() && !matches!(self.tool, Tool::Colour(_)) {
            *self = Brush::default();
        }
    }

    /// The keys that turn a piece move the cursor up, since the Up key is one of them.
    pub(super) fn move_cursor(&mut self, action: Action) {
        let Some((x, y)) = &mut self.cursor else { return };
        let dy = i32::from(action.quarter_turns().is_some()) - i32::from(action == Action::SoftDrop);
        *x = (*x + action.direction().unwrap_or(0)).rem_euclid(WIDTH as i32);
        *y = (*y + dy).rem_euclid(VISIBLE_HEIGHT as i32);
    }
}
