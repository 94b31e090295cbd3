//! How much worse a move is than the best, by searching on from each.

use std::cell::OnceCell;

use tetris_bot::{Bitboard, Line, Placement, Position, Search};
use tetris_core::State;

use super::grade::Grade;
use super::objective::{Objective, Style};
use super::{reach, surface};

/// The budget for searching on from the move played. Few moves get as much in the search for the best, so the player
/// has the benefit of the doubt.
const MAX_OWN_NODES: u32 = 10_000;
/// The nodes for finding one more candidate for a puzzle's solutions.
const CANDIDATE_NODES: u32 = 3000;
/// The search for a puzzle's other solutions gives up on a style after this many candidates have proved not good
/// enough.
const MISSES: usize = 3;
const MAX_SOLUTIONS: usize = 30;
/// Failing to finish counts against a move only if the best one finishes within this many pieces.
const PLAIN_FINISH: u32 = 3;

const OBVIOUS_FAULT: u32 = Grade::Inaccuracy.least_loss();

pub(super) struct Verdict {
    pub loss: u32,
    /// The best line, and the best that begins with the move played. Neither is empty.
    pub best: Vec<Placement>,
    pub played: Vec<Placement>,
}

impl Verdict {
    pub fn flawless(played: Placement) -> Self {
        Self::new(0, &[], vec![played])
    }

    fn new(loss: u32, best: &[Placement], played: Vec<Placement>) -> Self {
        let best = if loss == 0 { played.clone() } else { best.to_vec() };
        Self { loss: loss.min(Grade::MAX_LOSS), best, played }
    }
}

/// The search of one position in one style. Its best line is found once, and kept.
struct StyleSearch {
    position: Position,
    style: Style,
    best: OnceCell<Option<Line>>,
}

impl StyleSearch {
    fn new((position, style): (Position, Style)) -> Self {
        Self { position, style, best: OnceCell::new() }
    }

    fn search(&self, first_moves: &[Placement], nodes: u32) -> Option<Line> {
        Search::new(&self.position, &self.style.weights).among(first_moves).think(nodes).best()
    }

    fn best(&self, moves: &[Placement]) -> Option<&Line> {
        self.best.get_or_init(|| self.search(moves, self.style.nodes)).as_ref()
    }

    /// The best line, and the best that begins with `played`.
    fn lines(&self, moves: &[Placement], played: Placement) -> Option<(&Line, Line)> {
        let best = self.best(moves)?;
        if best.placements[0] == played {
            return Some((best, best.clone()));
        }
        Some((best, self.search(&[played], MAX_OWN_NODES.min(self.style.nodes / 2))?))
    }

    fn verdict(&self, moves: &[Placement], played: Placement) -> Verdict {
        let Some((best, own)) = self.lines(moves, played) else { return Verdict::flawless(played) };
        let loss = (best.value.saturating_sub(own.value) / self.style.unit).max(0) as u32;
        Verdict::new(loss, &best.placements, own.placements)
    }
}

pub(super) struct Grader<'a> {
    objective: &'a Objective,
    state: &'a State,
    position: &'a Position,
    moves: Vec<Placement>,
    /// There is a search for each of the objective's styles, in their order.
    styles: Vec<StyleSearch>,
    /// When the goal is near, this searches for the quickest way to it.
    race: Option<StyleSearch>,
}

impl<'a> Grader<'a> {
    pub fn new(state: &'a State, position: &'a Position, objective: &'a Objective) -> Self {
        Self {
            objective,
            state,
            position,
            moves: position.placements_in(state),
            styles: objective
                .styles
                .iter()
                .map(|&style| StyleSearch::new(objective.adapt(position, style)))
                .collect(),
            race: objective
                .finish
                .map(|finish| StyleSearch::new((position.clone(), Style::new(finish.weights(), 0, 1)))),
        }
    }

    /// An imported game has its own rules for spins. If ours cannot give `played` the spin that it had, this assumes
    /// that the other game allowed no other spin on those cells.
    pub fn trust_spin(&mut self, played: Placement) {
        if !self.moves.contains(&played) {
            self.moves.retain(|other| other.with_spin(played.spin()) != played);
        }
    }

    pub fn best_move(&self) -> Option<Placement> {
        let first = self.styles[0].best(&self.moves)?.placements[0];
        Some(self.race_verdict(first).map_or(first, |verdict| verdict.best[0]))
    }

    pub fn verdict(&self, played: Placement) -> Verdict {
        let mut verdict = self.race_verdict(played).unwrap_or_else(|| self.style_verdict(played));
        reach::cut(self.state, self.position, &mut verdict.best);
        verdict
    }

    /// A move is only as bad as the style that likes it most says it is.
    fn style_verdict(&self, played: Placement) -> Verdict {
        let first = self.styles[0].verdict(&self.moves, played);
        let mut loss = first.loss;
        for search in &self.styles[1..] {
            let least = (first.loss * search.style.handicap_percent).div_ceil(100);
            if loss > least {
                loss = loss.min(least + search.verdict(&self.moves, played).loss);
            }
        }
        if loss > 0 {
            loss += obvious_fault_penalty(&self.position.board, played, first.best[0]);
        }
        Verdict::new(loss, &first.best, first.played)
    }

    /// Judges a move by the pieces that it takes to reach the goal. Returns `None` if that does not settle the
    /// matter.
    fn race_verdict(&self, played: Placement) -> Option<Verdict> {
        let (finish, race) = self.objective.finish.zip(self.race.as_ref())?;
        let (best, own) = race.lines(&self.moves, played)?;
        let mut best = best.clone();
        reach::cut(self.state, self.position, &mut best.placements);
        let [fewest, taken] = [&best, &own].map(|line| finish.pieces(&race.position, &line.placements));
        let loss = match (fewest, taken) {
            (_, Some(taken)) => taken.saturating_sub(fewest.unwrap_or(taken)) * self.objective.piece_loss,
            (Some(fewest), None) if fewest <= PLAIN_FINISH => {
                (race.position.queue.len() as u32 + 1).saturating_sub(fewest) * self.objective.piece_loss
            }
            _ => return None,
        };
        let pieces = fewest.map_or(best.placements.len(), |pieces| pieces as usize);
        (loss > 0 || taken.is_some()).then(|| Verdict::new(loss, &best.placements[..pieces], own.placements))
    }

    /// The best move, and others that would have been graded good or best.
    pub fn solutions(&self, verdict: &Verdict) -> Vec<Placement> {
        let mut solutions = vec![verdict.best[0]];
        let mut untried = self.moves.clone();
        untried.retain(|other| ![verdict.best[0], verdict.played[0]].contains(other));
        for search in self.race.iter().chain(&self.styles) {
            let mut misses = 0;
            while misses < MISSES && solutions.len() < MAX_SOLUTIONS {
                let Some(line) = search.search(&untried, CANDIDATE_NODES) else { break };
                let candidate = line.placements[0];
                untried.retain(|&other| other != candidate);
                if Grade::of(self.verdict(candidate).loss) <= Grade::Good {
                    solutions.push(candidate);
                } else {
                    misses += 1;
                }
            }
        }
        solutions
    }
}

/// The loss that is added for a needless hole, or for passing over a perfect clear. A search hardly minds either,
/// since it plays on without fault, but a person would want to be told.
fn obvious_fault_penalty(board: &Bitboard, played: Placement, best: Placement) -> u32 {
    let [played, best] = [played, best].map(|placement| {
        let mut after = *board;
        after.place(placement);
        after
    });
    if surface::shut_in(&played) > surface::shut_in(board).max(surface::shut_in(&best))
        || best.is_empty() && !played.is_empty()
    {
        OBVIOUS_FAULT
    } else if surface::holes(&played) > surface::holes(board).max(surface::holes(&best)) {
        OBVIOUS_FAULT / 2
    } else {
        0
    }
}
