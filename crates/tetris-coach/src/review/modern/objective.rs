//! What each mode asks of a move.

use tetris_bot::{Evaluation, Position, StackWeights, Weights};
use tetris_core::{Goal, Mode, State};

use super::finish::Finish;
use crate::review::continuation::Stakes;
use crate::review::grade::{COVERED, KEY_LOSS, PATH_WEIGHT, Unit};
use crate::review::stall::pace_so_far;

/// Any stack takes the same pieces to fill 40 rows, so what a move costs in a race is the work of mending its stack. These
/// weights estimate that, in thousandths of a piece.
const SPRINT: Weights = Weights {
    lines: [0, 400, 800, 1200, 1600],
    evaluation: Evaluation::Stack(StackWeights {
        holes: -4500,
        cover: -200,
        edges: -350,
        bumps: -150,
        height: -100,
        danger: -250,
        well: 0,
    }),
    ..Weights::TIDY
};

#[derive(Clone, Copy)]
pub(super) struct Objective {
    pub unit: Unit,
    pub weights: Weights,
    /// Whether grey rows are worth clearing for their own sake.
    pub digs: bool,
    /// The loss for each key press beyond par.
    pub key_loss: u32,
    pub finish: Option<Finish>,
    /// About how many more pieces the clock leaves time for, if they are all in view.
    last_pieces: Option<usize>,
}

impl Objective {
    /// The objective as a person has it, for whom the stacks along a line count too.
    pub fn of(state: &State) -> Self {
        let objective = Self::for_engine(state, pace_so_far(state));
        let weights = match objective.weights.evaluation {
            Evaluation::Network(_) => {
                Weights { path_weight: PATH_WEIGHT, covered: COVERED, ..objective.weights }
            }
            Evaluation::Stack(_) => Weights { path_weight: PATH_WEIGHT, ..objective.weights },
            Evaluation::Nothing => objective.weights,
        };
        Self { weights, ..objective }
    }

    /// The objective of a player who cares only where a line ends, and takes `pace` ms a piece.
    pub fn for_engine(state: &State, pace: Option<u32>) -> Self {
        let (unit, mode) = (Unit::of(state), state.config().mode());
        let last_pieces =
            pace.and_then(|pace| pieces_left(state, pace)).filter(|&left| left <= state.config().previews());
        let weights = match unit {
            // When time is about to run out, the stack that is left no longer matters.
            _ if last_pieces.is_some() => Weights { evaluation: Evaluation::Nothing, ..Weights::POINTS },
            Unit::Attack => Weights::VERSUS,
            Unit::Points => Weights::POINTS,
            Unit::Pieces if mode == Mode::Dig => Weights::DIG,
            Unit::Pieces => SPRINT,
        };
        let (digs, key_loss) =
            (mode == Mode::Dig || unit == Unit::Attack, if mode == Mode::Sprint { KEY_LOSS } else { 0 });
        Self { unit, weights, digs, key_loss, finish: Finish::of(state), last_pieces }
    }

    pub fn stakes(&self) -> Stakes {
        Stakes { unit: self.unit, digs: self.digs }
    }

    /// Whether spins, combos and back to back count for anything.
    pub fn scores(&self) -> bool {
        self.unit != Unit::Pieces
    }

    /// The position without the pieces that there will be no time for.
    pub fn in_time(&self, position: &Position) -> Position {
        let mut position = position.clone();
        if let Some(pieces) = self.last_pieces {
            position.queue.truncate(pieces + usize::from(position.hold.is_none()));
            position.bag = None;
        }
        position
    }
}

fn pieces_left(state: &State, pace: u32) -> Option<usize> {
    let setup = state.config().setup();
    let limit = setup.goal.filter(|_| setup.mode.goal() == Some(Goal::Time))?;
    Some((limit.saturating_sub(state.time()) / pace.max(1)).max(1) as usize)
}
