//! One move's grade, and then what explains it.

use tetris_bot::{Placement, is_transcribed};
use tetris_core::{Ms, State};

use super::continuation::{Continuation, Gap};
use super::explanation::{Explanation, explain};
use super::grade::{Grade, STALL_LOSS, Unit};
use super::grader::{Grader, Verdict};
use super::objective::Objective;
use super::played::PlayedMove;
use super::praise::Praise;
use super::reach;
use super::reasons::Reason;
use super::stall::Stall;
use crate::book::{Opener, OpenerMatch};

/// One piece of a game, graded.
#[derive(Clone, Debug, PartialEq)]
pub struct Move {
    /// How many pieces locked before it.
    pub index: u32,
    /// When it locked.
    pub time: Ms,
    /// The game as the piece appeared.
    pub before: State,
    pub played: Placement,
    /// This is the move played, if none was found to be better.
    pub best: Placement,
    /// The moves that follow `best`, each on the board that the one before leaves, until garbage rises.
    pub line: Vec<Placement>,
    /// How much worse than the best it is, from 0 to [`Grade::MAX_LOSS`].
    pub loss: u32,
    /// What the loss stands for: see [`Unit::tenths`].
    pub unit: Unit,
    pub grade: Grade,
    /// Whether the game was more likely lost than not before the move, whatever was played.
    pub was_lost: bool,
    pub stall: Option<Stall>,
    /// The weightiest comes first. An inaccuracy or worse has at least one.
    pub reasons: Vec<Reason>,
    /// For a mistake or a blunder, `best` and then the moves that are about as good. There are none if the game was
    /// imported, and its piece would have no room to appear here.
    pub solutions: Vec<Placement>,
    /// The opener that this is a move of.
    pub book: Option<Opener>,
    /// The opener that the game kept to until this move.
    pub left_book: Option<Opener>,

    /// The best line after the move played, and the best line of all. Both are empty unless the piece was badly placed.
    pub continuations: [Continuation; 2],
    /// How those two lines differ.
    pub gaps: Vec<Gap>,
    /// Only a move that is good or best is praised.
    pub praise: Option<Praise>,
}

/// `opening` is how the move's game began.
pub(super) fn assess(turn: &PlayedMove, opening: Option<&OpenerMatch>, finds_solutions: bool) -> Move {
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
        played: turn.played,
        best: verdict.best[0],
        line: reach::until_garbage(&turn.position, &verdict.best)[1..].to_vec(),
        loss,
        unit: objective.unit,
        grade,
        was_lost: verdict.was_lost,
        stall: turn.stall,
        reasons,
        solutions: if is_puzzle { grader.solutions(&verdict) } else { Vec::new() },
        before: turn.before.clone(),
        book,
        left_book,
        continuations,
        gaps,
        praise: Praise::of(turn).filter(|_| grade <= Grade::Good),
    }
}
