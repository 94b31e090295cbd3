//! What the player went on to do. A setup pays off beyond the pieces in view, so the search sees only its cost.
//!
//! The moves that followed are played on as if no garbage had come. If they reach a payoff that the move had a part
//! in, it is charged only its share of what the whole plan cost. That can lower a loss, and never raises one.

use serde::{Deserialize, Serialize};
use tetris_bot::{Bitboard, Placement, Position, Rollout, Weights};
use tetris_core::modern::{Clear, Spin, Tetromino};

use super::grade::Grade;
use super::played::PlayedMove;
use super::surface;
use super::trace::{LaterMove, Trace};

/// A plan has this many moves at most, which a 4-wide needs.
pub(super) const LONGEST: usize = 48;
/// A plan that ends in a single clear may take at most three bags.
const LONGEST_SETUP: usize = 21;
const LONGEST_OPENING: usize = 28;
const SPINS_DUE: usize = 2;
/// A combo of this many clears is a payoff, and its clears are not wasted.
const LONG_COMBO: u32 = 5;
/// The network's value for one point of loss.
const UNIT: i32 = 5;

/// What a plan was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Payoff {
    Spin,
    Quad,
    Combo,
    PerfectClear,
}

impl Payoff {
    pub const ALL: &[Self] = &[Self::Spin, Self::Quad, Self::Combo, Self::PerfectClear];

    /// The name under which it is translated. It never changes.
    pub fn key(self) -> &'static str {
        ["spin", "quad", "combo", "perfectClear"][self as usize]
    }

    pub(super) fn of(clear: &Clear) -> Option<Self> {
        match clear {
            Clear { lines: 0, .. } => None,
            Clear { perfect: true, .. } => Some(Self::PerfectClear),
            Clear { spin: Spin::Mini | Spin::Full, .. } => Some(Self::Spin),
            Clear { lines: 4.., .. } => Some(Self::Quad),
            Clear { combo, .. } => (*combo >= LONG_COMBO).then_some(Self::Combo),
        }
    }
}

/// A plan that a move was a part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Plan {
    pub payoff: Payoff,
    /// How many pieces after the move it came.
    pub later: u32,
    /// The move's share of the plan's cost.
    pub loss: u32,
}

/// The moves as they would lie had no garbage risen, up to the first that goes into those rows.
pub(super) fn without_garbage(turns: &[PlayedMove]) -> Vec<Placement> {
    let lower = |risen: &mut Option<usize>, turn: &PlayedMove| {
        let placement = turn.played.lowered((*risen)?)?;
        *risen = risen.zip(turn.risen).map(|(before, now)| before + now);
        Some(placement)
    };
    turns.iter().scan(Some(0), lower).collect()
}

/// A T-spin of two or three lines that only waits for its T.
fn ready_spin(position: &Position, board: &Bitboard) -> Option<Placement> {
    let lines = |&placement: &Placement| { *board }.place(placement);
    let ways = position.moves.placements(board, Tetromino::T).into_iter();
    ways.filter(|way| way.spin() == Spin::Full && lines(way) >= 2).max_by_key(lines)
}

/// Plays the turns on, with no garbage. Where they run out it makes the T-spins that stand ready, since every bag has
/// a T. Each value is relative to that of the position before the first move.
fn play_on(turns: &[PlayedMove]) -> Vec<LaterMove> {
    let (position, mut steps) = (&turns[0].position, Vec::<LaterMove>::new());
    let mut rollout = Rollout::new(&Position { incoming: 0, ..position.clone() });
    let mut earned = -rollout.value(position, &Weights::VERSUS);
    let (mut played, mut spins_due) = (without_garbage(turns).into_iter(), 0..SPINS_DUE);
    for index in 0.. {
        let before = rollout.board();
        let Some(placement) =
            played.next().or_else(|| spins_due.next().and_then(|_| ready_spin(position, &before)))
        else {
            break;
        };
        let outcome = rollout.play(placement);
        earned += Weights::VERSUS.reward(&outcome);
        let value =
            earned + rollout.value(&turns[(index + 1).min(turns.len() - 1)].position, &Weights::VERSUS);
        let payoff = Payoff::of(&outcome.clear);
        let lead_up = match payoff {
            Some(Payoff::Combo) => outcome.clear.combo as usize,
            Some(Payoff::PerfectClear) => 7,
            _ => 0,
        };
        steps.iter_mut().rev().take(lead_up).for_each(|step| step.pays = true);
        steps.push(LaterMove { placement, before, clear: outcome.clear, value, pays: payoff.is_some() });
    }
    steps
}

/// What the plan has cost up to this move, shared equally among its moves, as a loss.
fn share(index: usize, step: &LaterMove) -> u32 {
    ((-step.value).max(0) / (index as i32 + 1) / UNIT) as u32
}

fn is_opener_end(step: &LaterMove) -> bool {
    step.clear.perfect
        || step.clear.spin == Spin::Full && step.clear.lines >= 2 && surface::shut_in(&step.after()) == 0
}

/// The plan of a game's first move, if the game opens with spins or a perfect clear, wastes no line on the way, and
/// shuts in no hole. An opener is built as a whole, so every move up to there has a part in it.
pub(super) fn of_opening(turns: &[PlayedMove]) -> Option<Plan> {
    let steps = play_on(turns);
    let unwasted = steps.iter().take(LONGEST_OPENING).take_while(|step| step.clear.lines == 0 || step.pays);
    let ends = unwasted.enumerate().filter_map(|(index, step)| {
        let payoff = Payoff::of(&step.clear).filter(|_| is_opener_end(step))?;
        Some(Plan { payoff, later: index as u32, loss: share(index, step) })
    });
    ends.filter(|plan| plan.loss < Grade::Mistake.least_loss()).last()
}

/// The cheapest plan that the first turn's move is a part of. `opening` is from [`of_opening`].
pub(super) fn find(turns: &[PlayedMove], opening: Option<Plan>) -> Option<Plan> {
    let (steps, position) = (play_on(turns), &turns[0].position);
    let opening = opening
        .and_then(|plan| Some(Plan { later: plan.later.checked_sub(turns[0].before.pieces())?, ..plan }));
    let (mut trace, mut plans) = (Trace::new(steps.first()?), Vec::new());
    for (later, step) in steps.iter().enumerate() {
        trace.follow(step, position);
        let payoff =
            Payoff::of(&step.clear).filter(|&payoff| payoff >= Payoff::Combo || later < LONGEST_SETUP);
        if let Some(payoff) = payoff.filter(|_| trace.has_part_in(step)) {
            plans.push(Plan { payoff, later: later as u32, loss: share(later, step) });
        }
        plans.extend(opening.filter(|plan| plan.later as usize == later && trace.has_part_in_opener(step)));
        if trace.is_gone() && step.clear.lines == 0 && opening.is_none_or(|plan| plan.later as usize <= later)
        {
            break;
        }
    }
    plans.into_iter().min_by_key(|plan| plan.loss)
}
