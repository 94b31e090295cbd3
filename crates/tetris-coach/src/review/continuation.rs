//! The two lines that a grade rests on, played forward: what each move does, and what each line comes to.

use serde::{Deserialize, Serialize};
use tetris_bot::{Placement, Position, Rise, Rollout};
use tetris_core::modern::Clear;
use tetris_core::{Action, State};

use super::grade::Unit;
use super::grader::Verdict;
use super::objective::Objective;
use super::{reach, surface};

/// One move of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineMove {
    pub placement: Placement,
    pub clear: Clear,
    /// The keys to show for a tuck or a spin, from [`Position::tricky_keys`].
    pub keys: Vec<Action>,
    /// The garbage that rises after it, with its hole where the search takes it to be.
    pub rise: Rise,
    /// The rows of garbage that are still waiting after it.
    pub incoming: u32,
}

/// What a line comes to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub attack: u32,
    /// The points that it would score at level 1.
    pub points: u32,
    pub lines: u32,
    /// The grey rows that it clears.
    pub dug: u32,
    /// The rows of garbage that rise.
    pub garbage: u32,
    /// The holes in its last stack that no piece can get to. An overhang for a spin does not count.
    pub holes: u32,
    pub height: u32,
    /// The steps between the columns of its last stack, the well aside.
    pub bumps: u32,
    /// The attack of the T-spin or quad that stands ready in its last stack.
    pub ready: u32,
    pub b2b: bool,
    #[serde(rename = "toppedOut")]
    pub topped_out: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Continuation {
    pub moves: Vec<LineMove>,
    pub outcome: Outcome,
}

/// How the line after a move ends worse than the best one, in as many pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Gap {
    #[serde(rename = "endsSooner")]
    TopOut,
    #[serde(rename = "lessAttack")]
    Attack,
    #[serde(rename = "fewerPoints")]
    Points,
    #[serde(rename = "fewerLines")]
    Lines,
    #[serde(rename = "moreGarbage")]
    Garbage,
    #[serde(rename = "lessDug")]
    Dug,
    #[serde(rename = "moreHoles")]
    Holes,
    #[serde(rename = "lessReady")]
    Ready,
    #[serde(rename = "lostBackToBack")]
    BackToBack,
    #[serde(rename = "higherStack")]
    Height,
    #[serde(rename = "rougherStack")]
    Bumps,
}

impl Gap {
    pub const ALL: &[Self] = {
        use Gap::*;
        &[TopOut, Attack, Points, Lines, Garbage, Dug, Holes, Ready, BackToBack, Height, Bumps]
    };

    /// The name under which it is translated. It never changes.
    pub fn key(self) -> &'static str {
        [
            "endsSooner",
            "lessAttack",
            "fewerPoints",
            "fewerLines",
            "moreGarbage",
            "lessDug",
            "moreHoles",
            "lessReady",
            "lostBackToBack",
            "higherStack",
            "rougherStack",
        ][self as usize]
    }

    fn holds(self, objective: &Objective, played: &Outcome, best: &Outcome) -> bool {
        match self {
            Self::TopOut => played.topped_out && !best.topped_out,
            Self::Attack => objective.unit == Unit::Attack && best.attack > played.attack,
            Self::Points => objective.unit == Unit::Points && best.points > played.points,
            Self::Lines => !objective.scores() && !objective.digs && best.lines > played.lines,
            Self::Garbage => played.garbage > best.garbage,
            Self::Dug => objective.digs && best.dug > played.dug,
            Self::Holes => played.holes > best.holes,
            Self::Ready => objective.scores() && best.ready > played.ready,
            Self::BackToBack => objective.scores() && best.b2b && !played.b2b,
            Self::Height => played.height > best.height,
            Self::Bumps => played.bumps > best.bumps,
        }
    }

    pub(super) fn between(objective: &Objective, played: &Outcome, best: &Outcome) -> Vec<Self> {
        Self::ALL.iter().copied().filter(|gap| gap.holds(objective, played, best)).collect()
    }

    /// Whether it is in what a line has done or left undone, and not only in what it promises.
    fn is_plain(self) -> bool {
        !matches!(self, Self::Ready | Self::BackToBack | Self::Garbage | Self::Bumps)
    }
}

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
        match Gap::between(objective, played, best)[..] {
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
            dug: outcome.dug + u32::from(result.dug),
            garbage: outcome.garbage + u32::from(result.rise.rows),
            holes: surface::distinct_holes(&board),
            height: board.height() as u32,
            bumps: surface::roughness(&board) as u32,
            ready: surface::ready_attack(&board, position.moves),
            b2b: rollout.is_back_to_back(),
            topped_out: outcome.topped_out || result.topped_out,
        };
        (
            LineMove {
                placement,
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
            let gaps = Gap::between(objective, played, best);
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
