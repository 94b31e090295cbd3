//! The two lines that a grade rests on, played forward.

use tetris_bot::{Placement, Position, Rollout};
use tetris_core::State;

use super::grader::Verdict;
use super::objective::Objective;
use super::{reach, spins};
use crate::review::{Continuation, Gap, LineMove, Outcome, Unit, surface};

/// How well two outcomes show that the second is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Lead {
    None,
    /// It is ahead in some figure, but has gained less.
    Mixed,
    /// It is ahead only in what it promises.
    Slight,
    Plain,
}

impl Lead {
    pub fn of(objective: &Objective, played: &Outcome, best: &Outcome) -> Self {
        match Gap::between(objective.stakes(), played, best)[..] {
            [] => Self::None,
            [Gap::TopOut, ..] => Self::Plain,
            _ if best.gain(objective) < played.gain(objective) => Self::Mixed,
            ref gaps if gaps.iter().any(|gap| gap.is_plain()) => Self::Plain,
            _ => Self::Slight,
        }
    }
}

impl Outcome {
    /// What the line has gained, or has ready, in the objective's own terms.
    fn gain(&self, objective: &Objective) -> u32 {
        match objective.unit {
            Unit::Attack => self.attack + self.ready,
            Unit::Points => self.points + self.ready * Unit::POINTS,
            Unit::Pieces if objective.digs => self.dug,
            Unit::Pieces => self.lines,
        }
    }
}

/// Plays a line, and gives each move with what the line has come to by then.
fn play_through(position: &Position, line: &[Placement]) -> Vec<(LineMove, Outcome)> {
    let (mut rollout, mut outcome) = (Rollout::new(position), Outcome::default());
    let play = |&placement: &Placement| {
        let keys = Position { board: rollout.board(), ..position.clone() }.tricky_keys(placement);
        let (result, board) = (rollout.play(placement), rollout.board());
        outcome = Outcome {
            attack: outcome.attack + result.clear.attack,
            points: outcome.points + result.clear.points,
            lines: outcome.lines + result.clear.lines,
            burns: 0,
            dug: outcome.dug + u32::from(result.dug),
            garbage: outcome.garbage + u32::from(result.rise.rows),
            holes: surface::distinct_holes(&board),
            height: board.height() as u32,
            bumps: surface::roughness(&board) as u32,
            ready: spins::ready_attack(&board, position.moves),
            b2b: rollout.is_back_to_back(),
            topped_out: outcome.topped_out || result.topped_out,
        };
        (
            LineMove {
                piece: placement.to_piece(),
                clear: result.clear,
                keys,
                rise: result.rise,
                incoming: rollout.incoming(),
            },
            outcome,
        )
    };
    line.iter().map(play).collect()
}

impl Continuation {
    /// The line after the move played, and the best, with as many moves.
    ///
    /// A loss is a mean over the positions along the lines, and late in them perfect play may have hidden it. So they are
    /// shown as far as the last move after which the best is plainly ahead.
    pub(super) fn both(
        state: &State,
        position: &Position,
        objective: &Objective,
        verdict: &Verdict,
    ) -> [Self; 2] {
        let mut played = verdict.played.clone();
        reach::cut(state, position, &mut played);
        let lines = [&played, &verdict.best].map(|line| play_through(position, line));
        let lead = |&index: &usize| {
            let [played, best] = lines.each_ref().map(|line| &line[index].1);
            let gaps = Gap::between(objective.stakes(), played, best);
            let is_clear = gaps.iter().any(|&gap| gap < Gap::Height) || played.height > best.height + 1;
            (Lead::of(objective, played, best), is_clear)
        };
        let last = (0..lines[0].len().min(lines[1].len())).max_by_key(lead).unwrap_or(0);
        lines.map(|line| Self {
            outcome: line[last].1,
            moves: line.into_iter().take(last + 1).map(|(step, _)| step).collect(),
        })
    }
}
