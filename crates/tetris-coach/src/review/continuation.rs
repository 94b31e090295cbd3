//! The two lines that a grade rests on, played forward: what each move does, and what each line comes to.

use serde::{Deserialize, Serialize};
use tetris_bot::{Placement, Position, Rollout};
use tetris_core::modern::Clear;
use tetris_core::{Action, State};

use super::grader::Verdict;
use super::objective::Objective;
use super::surface;

/// Two lines must differ by at least these amounts for the difference to be mentioned.
const ATTACK_GAP: u32 = 2;
const POINTS_GAP: u32 = 600;
const HEIGHT_GAP: u32 = 3;

/// One move of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineMove {
    pub placement: Placement,
    pub clear: Clear,
    /// The keys to show for a tuck or a spin, from [`Position::tricky_keys`].
    pub keys: Vec<Action>,
}

/// A line, and what it comes to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Continuation {
    pub moves: Vec<LineMove>,
    pub attack: u32,
    /// The points that it would score at level 1.
    pub points: u32,
    pub lines: u32,
    /// The grey rows that it clears.
    pub dug: u32,
    /// The holes in its last stack that no piece can get to. An overhang for a spin does not count.
    pub holes: u32,
    pub height: u32,
}

/// How the line after a move ends worse than the best one, in as many pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Gap {
    #[serde(rename = "lessAttack")]
    Attack,
    #[serde(rename = "fewerPoints")]
    Points,
    #[serde(rename = "lessDug")]
    Dug,
    #[serde(rename = "moreHoles")]
    Holes,
    #[serde(rename = "higherStack")]
    Height,
}

impl Gap {
    pub const ALL: &[Self] = &[Self::Attack, Self::Points, Self::Dug, Self::Holes, Self::Height];

    /// The name under which it is translated. It never changes.
    pub fn key(self) -> &'static str {
        ["lessAttack", "fewerPoints", "lessDug", "moreHoles", "higherStack"][self as usize]
    }

    fn holds(self, objective: &Objective, played: &Continuation, best: &Continuation) -> bool {
        match self {
            Self::Attack => objective.attacks && best.attack >= played.attack + ATTACK_GAP,
            Self::Points => {
                objective.scores && !objective.attacks && best.points >= played.points + POINTS_GAP
            }
            Self::Dug => objective.digs && best.dug > played.dug,
            Self::Holes => played.holes > best.holes,
            Self::Height => played.height >= best.height + HEIGHT_GAP,
        }
    }

    pub(super) fn between(objective: &Objective, [played, best]: &[Continuation; 2]) -> Vec<Self> {
        Self::ALL.iter().copied().filter(|gap| gap.holds(objective, played, best)).collect()
    }
}

/// The search lets queued garbage rise, with a hole that it can only guess. This gives its line as it would lie
/// without that garbage, up to the first move that goes into those rows.
fn without_garbage(position: &Position, line: &[Placement]) -> Vec<Placement> {
    let (mut rollout, mut risen) = (Rollout::new(position), 0);
    let lower = |&placement: &Placement| {
        let lowered = placement.lowered(risen)?;
        let grey_rows = rollout.grey_rows();
        rollout.play(placement);
        risen += rollout.grey_rows().saturating_sub(grey_rows) as usize;
        Some(lowered)
    };
    line.iter().map_while(lower).collect()
}

impl Continuation {
    fn of(before: &Position, line: &[Placement]) -> Self {
        let (mut position, mut moves) = (before.clone(), Vec::new());
        for &placement in line {
            // A bag's last piece is known before it is shown.
            if let Some(last) = position.bag.and_then(|bag| bag.only_piece()) {
                position.deal(last);
            }
            let keys = position.tricky_keys(placement);
            let Some(clear) = position.play(placement) else { break };
            moves.push(LineMove { placement, clear, keys });
        }
        let sum = |part: fn(&Clear) -> u32| moves.iter().map(|next| part(&next.clear)).sum();
        Self {
            attack: sum(|clear| clear.attack),
            points: sum(|clear| clear.points),
            lines: sum(|clear| clear.lines),
            dug: before.grey_rows - position.grey_rows,
            holes: surface::distinct_holes(&position.board),
            height: position.board.height() as u32,
            moves,
        }
    }

    pub(super) fn is_as_good_as(&self, other: &Self) -> bool {
        self.attack >= other.attack
            && self.dug >= other.dug
            && self.holes <= other.holes
            && self.height <= other.height
    }

    /// The line after the move played, and the best. They have as many moves, and no garbage rises in them.
    pub(super) fn both(state: &State, position: &Position, verdict: &Verdict) -> [Self; 2] {
        let mut played = verdict.played.clone();
        super::reach::cut(state, position, &mut played);
        let lines = [&played, &verdict.best].map(|line| without_garbage(position, line));
        let lengths = lines.each_ref().map(|line| Self::of(position, line).moves.len());
        lines.map(|line| Self::of(position, &line[..lengths[0].min(lengths[1])]))
    }
}
