//! The end of a game with a goal in lines or grey rows, when the stack that is left no longer matters.

use tetris_bot::{Placement, Position, Weights};
use tetris_core::{Goal, State};

/// A goal further off than this many rows is not searched for.
const IN_REACH: u32 = 6;
const ROW: i32 = 20_000;

/// A goal that the pieces in view may reach.
#[derive(Clone, Copy)]
pub(super) struct Finish {
    rows_left: u32,
    only_grey: bool,
}

impl Finish {
    pub fn of(state: &State) -> Option<Self> {
        let setup = state.config().setup();
        let (rows_left, only_grey) = match setup.mode.goal()? {
            Goal::Lines => (setup.goal?.checked_sub(state.lines())?, false),
            Goal::GreyRows => (state.modern()?.grey_rows_left()?, true),
            Goal::Time => return None,
        };
        (1..=IN_REACH).contains(&rows_left).then_some(Self { rows_left, only_grey })
    }

    /// Weights that clear the rows that count as soon as possible.
    pub fn weights(self) -> Weights {
        let (line, dug) = if self.only_grey { (0, ROW) } else { (ROW, 0) };
        Weights { lines: [0, 1, 2, 3, 4].map(|lines| lines * line), dug, discount: 850, ..Weights::TIDY }
    }

    /// How many of the line's moves it takes to reach the goal, if they do.
    pub fn pieces(self, position: &Position, line: &[Placement]) -> Option<u32> {
        let (mut end, mut lines) = (position.clone(), 0);
        for (pieces, &placement) in (1..).zip(line) {
            lines += end.play(placement)?.lines;
            let cleared = if self.only_grey { position.grey_rows - end.grey_rows } else { lines };
            if cleared >= self.rows_left {
                return Some(pieces);
            }
        }
        None
    }

    pub fn is_sooner(self, position: &Position, line: &[Placement], other: &[Placement]) -> bool {
        self.pieces(position, line)
            .is_some_and(|pieces| self.pieces(position, other).is_none_or(|more| more > pieces))
    }
}
