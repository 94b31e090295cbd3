//! What wins a round, and how far a board has got toward it. The server decides by this, and clients show it.

use tetris_core::{Mode, State, Terms};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contest {
    /// The last side standing wins.
    Fight,
    /// The first side to have a player at the goal wins.
    Race,
    /// The side with the most points wins.
    Score,
}

/// The lines of a race that are still to be cleared.
pub fn lines_left(state: &State) -> u32 {
    let goal = state.config().setup().goal.unwrap_or(0);
    state.modern().and_then(|modern| modern.grey_rows_left()).unwrap_or(goal.saturating_sub(state.lines()))
}

impl Contest {
    pub fn of(mode: Mode) -> Contest {
        match mode {
            Mode::Versus => Contest::Fight,
            Mode::Sprint | Mode::Dig => Contest::Race,
            _ => Contest::Score,
        }
    }

    /// More is better: a lower stack, a greater share of the board's own goal, or more points that count.
    pub fn progress(self, state: &State, terms: Terms) -> i64 {
        match self {
            Contest::Fight => -(state.board().stack_height() as i64),
            Contest::Race => {
                -i64::from(lines_left(state)) * 1_000_000
                    / i64::from(state.config().setup().goal.unwrap_or(1))
            }
            Contest::Score => state.score() as i64 * i64::from(terms.share()) / 100,
        }
    }

    /// A side has the progress of its best board. For score it has its boards' mean, so teams may differ in size.
    pub fn combine(self, boards: impl Iterator<Item = i64> + Clone) -> Option<i64> {
        match self {
            Contest::Score => boards.clone().sum::<i64>().checked_div(boards.count() as i64),
            Contest::Fight | Contest::Race => boards.max(),
        }
    }
}
