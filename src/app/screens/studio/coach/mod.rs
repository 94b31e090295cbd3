//! The coach: review, puzzles, hints and trainers.

pub mod drill;
pub mod finesse;
pub mod hint;
pub mod perfect;
pub mod puzzles;
pub mod review;

use tetris_core::{Action, Board, Piece};

use crate::app::dom;
use crate::app::input::Control;
use crate::cells::Style;

/// Whether a screen that is watched, not played, should take one of `actions` as a shortcut.
/// Once the focus is on a button, Space and the gamepad work the buttons instead.
pub fn is_steering(control: Control, actions: &[Action]) -> bool {
    let is_on_button = dom::focused().closest("button, input, select").exists();
    let is_gamepad = dom::root().closest("[data-gamepad]").exists();
    match control {
        Control::Action(action) if actions.contains(&action) => {
            !is_on_button || action.direction().is_some() && !is_gamepad
        }
        _ => false,
    }
}

/// A line of moves as marks on one board: the first outlined, and those after it faint.
/// It stops before any piece that would have to be drawn split by a cleared row.
fn mark_line(board: &Board, line: &[Piece]) -> Vec<(Piece, Style)> {
    let (mut uncleared, mut marks) = (board.clone(), Vec::new());
    for piece in line {
        let full = uncleared.full_rows();
        let row_on_view = |y: i32| (0..64).filter(|row| full >> row & 1 == 0).nth(y as usize).unwrap_or(y);
        let ((_, bottom), (_, top)) = piece.bounds();
        if row_on_view(top) - row_on_view(bottom) != top - bottom {
            break;
        }
        let shown = piece.moved(0, row_on_view(bottom) - bottom);
        uncleared.put(&shown);
        marks.push((shown, if marks.is_empty() { Style::Suggested } else { Style::Faded }));
    }
    marks
}

#[cfg(test)]
mod tests {
    use tetris_core::modern::Tetromino::{I, O};
    use tetris_core::{Mode, Setup};

    use super::*;

    #[test]
    fn a_line_is_drawn_above_the_rows_that_it_clears() {
        let config =
            Setup { board: vec!["XXXXXX....".into()], ..Setup::new(Mode::Zen, 0) }.validate().unwrap();
        let marks = mark_line(config.board(), &[I.piece(0, 7, 0), O.piece(0, 0, 0)]);
        assert_eq!(marks.iter().map(|(piece, _)| piece.lowest_row()).collect::<Vec<_>>(), [0, 1]);
    }
}
