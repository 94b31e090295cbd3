//! The two lines that a grade rests on, played forward: what each move does, and what each line comes to.

use serde::{Deserialize, Serialize};
use tetris_bot::Rise;
use tetris_core::modern::Clear;
use tetris_core::{Action, Piece};

use super::grade::Unit;

/// One move of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LineMove {
    /// Where it locks, on the board as the earlier moves leave it.
    pub piece: Piece,
    pub clear: Clear,
    /// The keys to show for a tuck or a spin.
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
    /// The points that it would score at its mode's lowest level.
    pub points: u32,
    pub lines: u32,
    /// In Classic, those of the lines that are not part of a quad.
    pub burns: u32,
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

/// What a line is played for.
#[derive(Clone, Copy)]
pub(super) struct Stakes {
    pub unit: Unit,
    /// Whether grey rows are worth clearing for their own sake.
    pub digs: bool,
}

/// How the line after a move ends worse than the best one, in as many pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Gap {
    #[serde(rename = "endsSooner")]
    TopOut,
    #[serde(rename = "moreBurns")]
    Burns,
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
        &[TopOut, Burns, Attack, Points, Lines, Garbage, Dug, Holes, Ready, BackToBack, Height, Bumps]
    };

    /// The name under which it is translated. It never changes.
    pub fn key(self) -> &'static str {
        [
            "endsSooner",
            "moreBurns",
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

    fn holds(self, Stakes { unit, digs }: Stakes, played: &Outcome, best: &Outcome) -> bool {
        let scores = unit != Unit::Pieces;
        match self {
            Self::Burns => played.burns > best.burns,
            Self::TopOut => played.topped_out && !best.topped_out,
            Self::Attack => unit == Unit::Attack && best.attack > played.attack,
            Self::Points => unit == Unit::Points && best.points > played.points && best.burns <= played.burns,
            Self::Lines => !scores && !digs && best.lines > played.lines,
            Self::Garbage => played.garbage > best.garbage,
            Self::Dug => digs && best.dug > played.dug,
            Self::Holes => played.holes > best.holes,
            Self::Ready => scores && best.ready > played.ready,
            Self::BackToBack => scores && best.b2b && !played.b2b,
            Self::Height => played.height > best.height,
            Self::Bumps => played.bumps > best.bumps,
        }
    }

    pub(super) fn between(stakes: Stakes, played: &Outcome, best: &Outcome) -> Vec<Self> {
        Self::ALL.iter().copied().filter(|gap| gap.holds(stakes, played, best)).collect()
    }

    /// Whether it is in what a line has done or left undone, and not only in what it promises.
    pub(super) fn is_plain(self) -> bool {
        !matches!(self, Self::Ready | Self::BackToBack | Self::Garbage | Self::Bumps)
    }
}
