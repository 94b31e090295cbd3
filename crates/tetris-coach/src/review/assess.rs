//! One move's grade: from the book, or from the search, less what the player's plan excuses.

use tetris_bot::{Placement, is_transcribed};
use tetris_core::{Ms, State};

use super::continuation::{Continuation, Gap};
use super::grade::Grade;
use super::grader::{Grader, Verdict};
use super::objective::Objective;
use super::plan::{self, Plan};
use super::played::PlayedMove;
use super::praise::Praise;
use super::reach;
use super::reasons::{self, Reason};
use crate::book::{Book, Opener, OpenerMatch};

/// The most that a move can lose and still be good.
const MAX_GOOD_LOSS: u32 = Grade::Inaccuracy.least_loss() - 1;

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
    /// The moves that follow `best`, each on the board that the one before leaves.
    pub line: Vec<Placement>,
    /// How much worse than the best it is, from 0 to [`Grade::MAX_LOSS`].
    pub loss: u32,
    pub grade: Grade,
    /// The weightiest comes first. An inaccuracy or worse has at least one.
    pub reasons: Vec<Reason>,
    /// For a mistake or a blunder, `best` and then the moves that are about as good. There are none if the game was
    /// imported, and its piece would have no room to appear here.
    pub solutions: Vec<Placement>,
    /// The opener that this is a move of.
    pub book: Option<Opener>,
    /// The opener that the game kept to until this move.
    pub left_book: Option<Opener>,
    /// The plan that the move went on to be a part of, if that has lowered its loss.
    pub plan: Option<Plan>,
    /// The best line after the move played, and the best line of all. Both are empty unless the piece was badly placed.
    pub continuations: [Continuation; 2],
    /// How those two lines differ. A move with [`Reason::WorseFit`] has at least one gap.
    pub gaps: Vec<Gap>,
    /// Only a move that is good or best is praised.
    pub praise: Option<Praise>,
}

/// Why a move was a fault.
#[derive(Default)]
struct Explanation {
    reasons: Vec<Reason>,
    continuations: [Continuation; 2],
    gaps: Vec<Gap>,
}

/// How a game began.
#[derive(Default)]
pub(super) struct Opening {
    pub book: Option<OpenerMatch>,
    plan: Option<Plan>,
}

impl Opening {
    /// The turns must begin with the game's first.
    pub fn of(turns: &[PlayedMove], book: &Book) -> Self {
        if turns.first().is_none_or(|first| !first.position.board.is_empty()) {
            return Self::default();
        }
        Self { book: book.identify(&plan::without_garbage(turns)), plan: plan::of_opening(turns) }
    }
}

/// Grades the first of these turns. The rest are those that followed it.
pub(super) fn assess(turns: &[PlayedMove], opening: &Opening, finds_solutions: bool) -> Move {
    let (turn, index) = (&turns[0], turns[0].before.pieces());
    let opener_if = |holds: &dyn Fn(&OpenerMatch) -> bool| {
        opening.book.as_ref().filter(|found| holds(found)).map(|found| found.opener.clone())
    };
    let book = opener_if(&|found| (index as usize) < found.moves && !turn.topped_out);
    let left_book = opener_if(&|found| index as usize == found.moves && found.is_unfinished());
    let objective = Objective::of(&turn.before);
    let mut grader = Grader::new(&turn.before, &turn.position, &objective);
    if is_transcribed(&turn.before) {
        grader.trust_spin(turn.played);
    }
    let mut verdict =
        if book.is_some() { Verdict::flawless(turn.played) } else { grader.verdict(turn.played) };
    let mut plan = None;
    if verdict.loss > MAX_GOOD_LOSS && objective.has_plans() && !turn.topped_out {
        plan = plan::find(turns, opening.plan).filter(|plan| plan.loss < verdict.loss);
        verdict.loss = plan.map_or(verdict.loss, |plan| plan.loss.max(1));
    }
    let Explanation { mut reasons, continuations, gaps } = if verdict.loss > MAX_GOOD_LOSS {
        explain(turn, &objective, &mut verdict)
    } else {
        Explanation::default()
    };

    let most_for_keys = if book.is_some() { MAX_GOOD_LOSS } else { Grade::MAX_LOSS };
    let key_loss = turn.faults.saturating_mul(objective.key_loss).min(most_for_keys);
    reasons.extend((key_loss > 0).then_some(Reason::WastedKeys));
    let loss = Grade::with_keys(verdict.loss, key_loss);
    let grade = Grade::of(loss);
    let is_puzzle = finds_solutions && grade.is_mistake() && reach::can_be_set(&turn.position);
    Move {
        index,
        time: turn.time,
        played: turn.played,
        best: verdict.best[0],
        line: reach::until_garbage(&turn.position, &verdict.best)[1..].to_vec(),
        loss,
        grade,
        reasons,
        solutions: if is_puzzle { grader.solutions(&verdict) } else { Vec::new() },
        before: turn.before.clone(),
        book,
        left_book,
        plan,
        continuations,
        gaps,
        praise: Praise::of(turn).filter(|_| grade <= Grade::Good),
    }
}

/// Finds the reasons for a fault. A fault is only as grave as can be shown to the player, so this may lower the loss.
fn explain(turn: &PlayedMove, objective: &Objective, verdict: &mut Verdict) -> Explanation {
    let continuations = Continuation::both(&turn.before, &turn.position, verdict);
    let (mut reasons, gaps) =
        (reasons::find(turn, objective, verdict), Gap::between(objective, &continuations));
    reasons.extend((turn.topped_out && reasons.is_empty()).then_some(Reason::ToppedOut));
    if gaps.is_empty() && !turn.topped_out && !reasons.iter().any(|reason| reason.is_always_a_fault()) {
        if reasons.is_empty() || continuations[0].is_as_good_as(&continuations[1]) {
            verdict.loss = MAX_GOOD_LOSS;
            return Explanation::default();
        }
        verdict.loss = verdict.loss.min(Grade::Mistake.least_loss() - 1);
    }
    if reasons.is_empty() {
        reasons.push(Reason::WorseFit);
    }
    Explanation { reasons, continuations, gaps }
}
