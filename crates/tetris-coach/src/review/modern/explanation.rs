//! What the player is shown of a fault: two lines, how they differ, and why.

use tetris_bot::Weights;

use super::comparison;
use super::grader::{Grader, Verdict};
use super::lines::Lead;
use super::objective::Objective;
use super::played::PlayedMove;
use crate::review::continuation::{Continuation, Gap};
use crate::review::reasons::Reason;

#[derive(Default)]
pub(super) struct Explanation {
    pub reasons: Vec<Reason>,
    pub continuations: [Continuation; 2],
    pub gaps: Vec<Gap>,
}

/// The lines that were measured may differ only in what their stacks promise. Then both moves are played on for the
/// most gain, or for the cleanest stack, in case that makes the difference plain.
pub(super) fn explain(
    turn: &PlayedMove,
    objective: &Objective,
    grader: &Grader,
    verdict: &Verdict,
) -> Explanation {
    let others = [Weights { path_weight: 0, ..objective.weights }, Weights::TIDY];
    let others = others.iter().filter_map(|weights| grader.played_on(verdict, weights));
    let mut shown = Explanation::of(turn, objective, verdict);
    let mut others = others.map(|other| Explanation::of(turn, objective, &other));
    while shown.lead(objective) < Lead::Plain
        && let Some(other) = others.next()
    {
        if other.lead(objective) > shown.lead(objective) {
            shown = other;
        }
    }
    shown
}

impl Explanation {
    fn lead(&self, objective: &Objective) -> Lead {
        Lead::of(objective, &self.continuations[0].outcome, &self.continuations[1].outcome)
    }

    fn of(turn: &PlayedMove, objective: &Objective, verdict: &Verdict) -> Self {
        let continuations = Continuation::both(&turn.before, &turn.position, objective, verdict);
        let gaps = Gap::between(objective.stakes(), &continuations[0].outcome, &continuations[1].outcome);
        let mut reasons = comparison::reasons(turn, objective, verdict);
        if reasons.is_empty() {
            reasons.push(Reason::WorseFit);
        }
        Self { reasons, continuations, gaps }
    }
}
