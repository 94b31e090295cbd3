//! The changes that can be made to a set of shapes.

use tetris_core::ShapeSetup;

use super::code::{GRID, cell_at};
use super::sets;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edit {
    /// Fills or empties a cell of the grid, counted row by row from the top.
    Flip(u8),
    SetColor(u32),
    SetTurns(bool),
    Add,
    Remove,
}

impl Edit {
    /// Applies the edit to the chosen shape, or to the set. Returns the index of the shape to be chosen next.
    pub(super) fn apply(self, shapes: &mut Vec<ShapeSetup>, chosen: usize) -> usize {
        let shape = &mut shapes[chosen];
        match self {
            Edit::Flip(index) if index >= GRID * GRID => {}
            Edit::Flip(index) if shape.cells.contains(&cell_at(index)) => {
                shape.cells.retain(|&cell| cell != cell_at(index))
            }
            Edit::Flip(index) => shape.cells.push(cell_at(index)),
            Edit::SetColor(color) => shape.color = Some(color),
            Edit::SetTurns(turns) => shape.turns = turns,
            Edit::Remove if shapes.len() > 1 => _ = shapes.remove(chosen),
            Edit::Remove => {}
            Edit::Add => {
                let is_unused =
                    |&letter: &char| letter != 'X' && shapes.iter().all(|shape| shape.kind != letter);
                if let Some(kind) = ('A'..='Z').find(is_unused) {
                    let color = Some(sets::default_color(shapes.len()));
                    shapes.push(ShapeSetup { kind, cells: vec![(0, 0)], color, turns: true });
                    return shapes.len() - 1;
                }
            }
        }
        chosen
    }
}
