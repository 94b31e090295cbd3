//! The measurement: how much less a move leads to than the best one, by the same search on from each.
//!
//! It rests on the position alone. Neither what the player did next nor any reason can change it.

use std::cell::OnceCell;

use tetris_bot::{Line, Placement, Position, Search, Weights};
use tetris_core::{Mode, State};

use super::objective::Objective;
use super::reach;
use crate::review::grade::{Grade, NODES_TO_FIND, NODES_TO_VALUE, Unit};

/// The search for a puzzle's other solutions gives up after this many candidates have proved not good enough.
const MISSES: usize = 3;
const MAX_SOLUTIONS: usize = 30;
/// The nodes for finding one more candidate.
const CANDIDATE_NODES: u32 = 1000;

#[derive(Clone)]
pub(super) struct Verdict {
    pub loss: u32,
    /// The best line, and the best that begins with the move played. Neither is empty.
    pub best: Vec<Placement>,
    pub played: Vec<Placement>,
    /// Whether the game was more likely lost than not, even after the best move.
    pub was_lost: bool,
}

impl Verdict {
    pub fn flawless(played: Placement) -> Self {
        Self::new(0, &[], vec![played])
    }

    fn new(loss: u32, best: &[Placement], played: Vec<Placement>) -> Self {
        let best = if loss == 0 { played.clone() } else { best.to_vec() };
        Self { loss, best, played, was_lost: false }
    }
}

pub(super) struct Grader<'a> {
    objective: &'a Objective,
    state: &'a State,
    position: Position,
    moves: Vec<Placement>,
    nodes_to_find: u32,
    /// The best line, and the quickest way to a goal that is near. Each is found once.
    best: OnceCell<Option<Line>>,
    quickest: OnceCell<Option<Vec<Placement>>>,
}

impl<'a> Grader<'a> {
    pub fn new(state: &'a State, position: &Position, objective: &'a Objective) -> Self {
        let (moves, position) = (position.placements_in(state), objective.in_time(position));
        Self {
            objective,
            state,
            position,
            moves,
            nodes_to_find: NODES_TO_FIND,
            best: OnceCell::new(),
            quickest: OnceCell::new(),
        }
    }

    pub fn with_nodes(self, nodes_to_find: u32) -> Self {
        Self { nodes_to_find, ..self }
    }

    /// An imported game has its own rules for spins. If ours cannot give `played` the spin that it had, this assumes
    /// that the other game allowed no other spin on those cells.
    pub fn trust_spin(&mut self, played: Placement) {
        if !self.moves.contains(&played) {
            self.moves.retain(|other| other.with_spin(played.spin()) != played);
        }
    }

    fn search(&self, weights: &Weights, first_moves: &[Placement], nodes: u32) -> Option<Line> {
        Search::new(&self.position, weights).among(first_moves).think(nodes).best()
    }

    fn value(&self, first: Placement) -> Option<Line> {
        self.search(&self.objective.weights, &[first], NODES_TO_VALUE)
    }

    /// The best move is valued afresh, as any other is, so that the wider search that found it gives it no edge.
    fn best(&self) -> Option<&Line> {
        let find = || {
            self.value(self.search(&self.objective.weights, &self.moves, self.nodes_to_find)?.placements[0])
        };
        self.best.get_or_init(find).as_ref()
    }

    /// The line that makes for a near goal, which it may not reach.
    fn race(&self, first_moves: &[Placement], nodes: u32) -> Option<Vec<Placement>> {
        let finish = self.objective.finish?;
        Some(self.search(&finish.weights(), first_moves, nodes)?.placements)
    }

    fn pieces_to_finish(&self, line: &[Placement]) -> Option<u32> {
        self.objective.finish?.pieces(&self.position, line)
    }

    fn quickest(&self) -> Option<&[Placement]> {
        let find = || {
            let mut line = self.race(&self.moves, self.nodes_to_find)?;
            reach::cut(self.state, &self.position, &mut line);
            line.truncate(self.pieces_to_finish(&line)? as usize);
            Some(line)
        };
        self.quickest.get_or_init(find).as_deref()
    }

    pub fn best_move(&self) -> Option<Placement> {
        self.quickest().map(|line| line[0]).or_else(|| Some(self.best()?.placements[0]))
    }

    pub fn verdict(&self, played: Placement) -> Verdict {
        self.race_verdict(played)
            .or_else(|| self.value_verdict(played))
            .unwrap_or_else(|| Verdict::flawless(played))
    }

    fn value_verdict(&self, played: Placement) -> Option<Verdict> {
        let best = self.best()?;
        let own = if best.placements[0] == played { best.clone() } else { self.value(played)? };
        let loss = self.objective.unit.loss(best.value, own.value);
        let mut verdict = Verdict::new(loss, &best.placements, own.placements);
        let can_be_lost = self.objective.scores() && self.state.config().mode() != Mode::Zen;
        verdict.was_lost = can_be_lost && best.value < self.objective.weights.top_out / 2;
        reach::cut(self.state, &self.position, &mut verdict.best);
        Some(verdict)
    }

    /// Once the pieces in view can reach the goal, a move costs only the pieces by which it puts that off. Where they do
    /// not count, any move that still reaches it is as good as another.
    fn race_verdict(&self, played: Placement) -> Option<Verdict> {
        self.objective.finish?;
        let own = match self.quickest() {
            Some(quickest) if quickest[0] == played => quickest.to_vec(),
            _ => self.race(&[played], NODES_TO_FIND)?,
        };
        let taken = self.pieces_to_finish(&own);
        let Some(quickest) = self.quickest().filter(|_| self.objective.unit == Unit::Pieces) else {
            return taken.map(|_| Verdict::new(0, &[], own));
        };
        // A goal that has gone out of view is at least one piece beyond it.
        let taken = taken.unwrap_or(self.position.queue.len() as u32 + 1);
        let extra = taken.saturating_sub(quickest.len() as u32);
        Some(Verdict::new(Unit::Pieces.loss(0, -1000 * extra.cast_signed()), quickest, own))
    }

    /// The same verdict, with its two first moves played on by other weights.
    pub fn played_on(&self, verdict: &Verdict, weights: &Weights) -> Option<Verdict> {
        let line = |first| Some(self.search(weights, &[first], NODES_TO_VALUE)?.placements);
        let (mut best, played) = (line(verdict.best[0])?, line(verdict.played[0])?);
        reach::cut(self.state, &self.position, &mut best);
        Some(Verdict { best, played, ..*verdict })
    }

    /// The best move, and others that would have been graded good or best.
    pub fn solutions(&self, verdict: &Verdict) -> Vec<Placement> {
        let (mut solutions, mut untried, mut misses) = (vec![verdict.best[0]], self.moves.clone(), 0);
        untried.retain(|other| ![verdict.best[0], verdict.played[0]].contains(other));
        let weights = self
            .quickest()
            .and(self.objective.finish)
            .map_or(self.objective.weights, |finish| finish.weights());
        while misses < MISSES
            && solutions.len() < MAX_SOLUTIONS
            && let Some(line) = self.search(&weights, &untried, CANDIDATE_NODES)
        {
            let candidate = line.placements[0];
            untried.retain(|&other| other != candidate);
            if Grade::of(self.verdict(candidate).loss) <= Grade::Good {
                solutions.push(candidate);
            } else {
                misses += 1;
            }
        }
        solutions
    }
}
