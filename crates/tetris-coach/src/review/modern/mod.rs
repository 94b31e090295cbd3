//! The review of a game by the modern rules: one move's grade, and then what explains it.

mod comparison;
mod explanation;
mod finish;
mod grader;
mod lines;
mod objective;
mod opening;
mod played;
mod reach;
mod spins;

use tetris_bot::{Placement, Position, is_transcribed};
use tetris_core::{Ms, Playback, Replay, State};

use self::explanation::{Explanation, explain};
use self::grader::{Grader, Verdict};
use self::objective::Objective;
use self::played::PlayedMove;
use crate::review::grade::{Grade, STALL_LOSS};
use crate::review::praise::Praise;
use crate::review::reasons::Reason;
use crate::review::{Move, Placed, surface};

use crate::book::{Book, OpenerMatch};

/// `opening` is how the move's game began.
fn assess(turn: &PlayedMove, opening: Option<&OpenerMatch>, finds_solutions: bool) -> Move {
    let index = turn.before.pieces();
    let opener_if = |holds: &dyn Fn(&OpenerMatch) -> bool| {
        opening.filter(|found| holds(found)).map(|found| found.opener.clone())
    };
    let book = opener_if(&|found| (index as usize) < found.moves && !turn.topped_out);
    let left_book = opener_if(&|found| index as usize == found.moves && found.is_unfinished());
    let objective = Objective::of(&turn.before);
    let mut grader = Grader::new(&turn.before, &turn.position, &objective);
    if is_transcribed(&turn.before) {
        grader.trust_spin(turn.played);
    }
    let verdict = if book.is_some() { Verdict::flawless(turn.played) } else { grader.verdict(turn.played) };
    let most_for_keys = if book.is_some() { Grade::Inaccuracy.least_loss() - 1 } else { Grade::MAX_LOSS };
    let key_loss = turn.faults.saturating_mul(objective.key_loss).min(most_for_keys);
    let loss = Grade::with_waste(verdict.loss, key_loss + turn.stall.map_or(0, |_| STALL_LOSS));
    let grade = Grade::of(loss);

    let is_misplaced = Grade::of(verdict.loss) >= Grade::Inaccuracy;
    let Explanation { mut reasons, continuations, gaps } =
        if is_misplaced { explain(turn, &objective, &grader, &verdict) } else { Explanation::default() };
    reasons.extend(turn.stall.map(|_| Reason::Stalled));
    reasons.extend((key_loss > 0).then_some(Reason::WastedKeys));
    let is_puzzle = finds_solutions && grade.is_mistake() && reach::can_be_set(&turn.position);
    Move {
        index,
        time: turn.time,
        played: turn.played.into(),
        best: verdict.best[0].into(),
        line: placed(&reach::until_garbage(&turn.position, &verdict.best)[1..]),
        loss,
        unit: objective.unit,
        grade,
        was_lost: verdict.was_lost,
        stall: turn.stall,
        reasons,
        solutions: if is_puzzle { placed(&grader.solutions(&verdict)) } else { Vec::new() },
        before: turn.before.clone(),
        book,
        left_book,
        continuations,
        gaps,
        praise: praise(turn).filter(|_| grade <= Grade::Good),
    }
}

fn placed(placements: &[Placement]) -> Vec<Placed> {
    placements.iter().copied().map(Placed::from).collect()
}

fn praise(turn: &PlayedMove) -> Option<Praise> {
    let mut after = turn.position.clone();
    let clear = after.play(turn.played)?;
    Praise::of(clear, surface::holes(&after.board) < surface::holes(&turn.position.board))
}

pub(super) fn opening_of(replay: &Replay, book: &Book) -> Option<OpenerMatch> {
    opening::identify(&turns_from(replay, 0, opening::LONGEST), book)
}

/// Plays on to the next lock, and grades it.
pub(super) fn next(
    playback: &mut Playback,
    opening: Option<&OpenerMatch>,
    finds_solutions: bool,
) -> Option<Move> {
    Some(assess(&PlayedMove::next(playback)?, opening, finds_solutions))
}

/// Up to `count` of a game's turns, from the piece with this index on.
fn turns_from(replay: &Replay, index: u32, count: usize) -> Vec<PlayedMove> {
    let mut playback = Playback::new(replay.clone());
    playback.seek_piece(index);
    std::iter::from_fn(|| PlayedMove::next(&mut playback)).take(count).collect()
}

/// Grades a move that the player did not make, in place of the piece with this index. Returns `None` if there is no such
/// piece, or the move cannot be made there.
pub fn try_move(replay: &Replay, index: u32, placement: Placement, book: &Book) -> Option<Move> {
    let is_early = (index as usize) < opening::LONGEST;
    let mut turns =
        if is_early { turns_from(replay, 0, index as usize + 1) } else { turns_from(replay, index, 1) };
    let tried = turns.pop_if(|turn| turn.before.pieces() == index)?.with_move(placement)?;
    turns.push(tried);
    let opening = is_early.then(|| opening::identify(&turns, book)).flatten();
    Some(assess(turns.last()?, opening.as_ref(), false))
}

/// What to play now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hint {
    pub placement: Placement,
    /// Whether to hold first.
    pub hold: bool,
}

/// The move that a review would call best, of those that can still be made. Returns `None` unless a modern piece is
/// in play.
pub fn hint(state: &State) -> Option<Hint> {
    let position = reach::position_of(state)?;
    let placement = Grader::new(state, &position, &Objective::of(state)).best_move()?;
    Some(Hint { placement, hold: position.queue.front() != Some(&placement.piece()) })
}

/// The move that does most toward the mode's goal, for an engine that has this many nodes, and takes `pace` ms a piece.
/// Unlike a [`hint`], it may count on perfect play to come, and on taps that are too quick for a person.
pub fn strongest_move(state: &State, nodes: u32, pace: Ms) -> Option<Placement> {
    Grader::new(state, &Position::of(state)?, &Objective::for_engine(state, Some(pace)))
        .with_nodes(nodes)
        .best_move()
}
