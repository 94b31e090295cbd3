//! The review of the games that show one next piece and have no hold: Classic, Original and Pivot.
//!
//! Each has an [`Engine`] that measures a move. What follows from the measure is the same for all three.

pub(super) mod classic;
mod line;
pub(super) mod plain;

use tetris_core::{Game, Piece, Playback, State};

use self::line::Line;
use super::continuation::Stakes;
use super::{Gap, Grade, Move, Placed, Praise, Reason, Unit, surface};

const MAX_REASONS: usize = 3;

/// What an engine makes of a move.
pub(super) struct Verdict {
    loss: u32,
    /// The move played and the best move, each with the best place for the next piece if that has one.
    lines: [(Piece, Option<Piece>); 2],
    was_lost: bool,
}

pub(super) trait Engine {
    fn best(&self, state: &State) -> Option<Piece>;
    fn placements(&self, state: &State) -> Vec<Piece>;
    /// Plays one piece through the keys, at a pace that can be followed.
    fn play_piece(&self, game: &mut Game);

    fn verdict(&self, before: &State, played: Piece) -> Option<Verdict>;

    /// Lists the moves that are as good as `best`, or nearly.
    fn solutions(&self, before: &State, best: Piece) -> Vec<Piece>;

    /// Lists the reasons that only these rules have.
    fn reasons(&self, _before: &State, _played: &Line, _best: &Line) -> Vec<Reason> {
        Vec::new()
    }
}

/// Plays on to the next lock, and grades it. A part of a capture that could not be read has no lock to grade.
pub(super) fn next(engine: &dyn Engine, playback: &mut Playback, finds_solutions: bool) -> Option<Move> {
    playback.await_piece();
    let before = playback.state().clone();
    let lock = playback.place_next()?;
    Some(Move { time: lock.time, ..assess(engine, &before, lock.piece, finds_solutions)? })
}

pub(super) fn assess(
    engine: &dyn Engine,
    before: &State,
    played: Piece,
    finds_solutions: bool,
) -> Option<Move> {
    let Verdict { loss, lines, was_lost } = engine.verdict(before, played)?;
    let lines = if loss == 0 { [lines[0]; 2] } else { lines };
    let ([own, best], grade, unit) =
        (lines.map(|(piece, next)| Line::new(before, piece, next)), Grade::of(loss), Unit::of(before));
    let mut graded = Move {
        index: before.pieces(),
        time: before.time(),
        before: before.clone(),
        played: played.into(),
        best: best.piece.into(),
        line: lines[1].1.into_iter().map(Placed::from).collect(),
        loss,
        unit,
        grade,
        was_lost,
        stall: None,
        reasons: Vec::new(),
        solutions: Vec::new(),
        book: None,
        left_book: None,
        continuations: Default::default(),
        gaps: Vec::new(),
        praise: Praise::of(own.clear(), own.holes() < surface::holes(before.board()))
            .filter(|_| grade <= Grade::Good),
    };
    if grade >= Grade::Inaccuracy {
        graded.reasons = explain(engine.reasons(before, &own, &best), line::reasons(before, &own, &best));
        graded.continuations = Line::both(before, [&own, &best]);
        let [own, best] = graded.continuations.each_ref().map(|line| &line.outcome);
        graded.gaps = Gap::between(Stakes { unit, digs: false }, own, best);
    }
    if finds_solutions && grade.is_mistake() {
        let others = engine.solutions(before, best.piece).into_iter().map(Placed::from);
        graded.solutions = [graded.best]
            .into_iter()
            .chain(others.filter(|other| ![graded.best, graded.played].contains(other)))
            .collect();
    }
    Some(graded)
}

fn explain(own: Vec<Reason>, mut common: Vec<Reason>) -> Vec<Reason> {
    // The cells of a covered well are no news as holes.
    common.retain(|&reason| reason != Reason::CoveredHole || !own.contains(&Reason::CoveredWell));
    let holds = |reason: &Reason| own.contains(reason) || common.contains(reason);
    let reasons: Vec<_> = Reason::ALL.iter().copied().filter(holds).take(MAX_REASONS).collect();
    if reasons.is_empty() { vec![Reason::WorseFit] } else { reasons }
}
