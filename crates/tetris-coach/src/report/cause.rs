//! Why a round was lost. Every figure in a cause can be read from the boards.

use serde::{Deserialize, Serialize};
use tetris_core::Ms;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum CauseKind {
    /// A spike that the engine does not survive either, at the player's pace.
    Unstoppable {
        rows: u32,
        ms: Ms,
    },
    /// A spike that the engine does survive.
    Spike {
        rows: u32,
        ms: Ms,
    },
    /// A blunder that shut in part of a stack of this height.
    Misdrop {
        height: u32,
    },
    Stall {
        ms: Ms,
        waiting: u32,
    },
    /// A stack of which `own` rows were no garbage.
    TooHigh {
        height: u32,
        own: u32,
    },
    /// A stack that stayed at least so high for `ms`, while so many rows were cancelled or dug.
    LeftHigh {
        height: u32,
        ms: Ms,
        answered: u32,
    },
    /// Grey rows whose hole moved so many times.
    MessyGarbage {
        rows: u32,
        moves: u32,
    },
    /// In the last `ms`, so many rows came, and so many were cancelled or dug.
    Outpaced {
        ms: Ms,
        rows: u32,
        answered: u32,
    },
}

impl CauseKind {
    pub const NAMES: [&str; 7] =
        ["unstoppable", "spike", "misdrop", "stall", "tooHigh", "messyGarbage", "outpaced"];

    /// The name by which it is translated and counted. It never changes.
    pub fn name(self) -> &'static str {
        Self::NAMES[match self {
            Self::Unstoppable { .. } => 0,
            Self::Spike { .. } => 1,
            Self::Misdrop { .. } => 2,
            Self::Stall { .. } => 3,
            Self::TooHigh { .. } | Self::LeftHigh { .. } => 4,
            Self::MessyGarbage { .. } => 5,
            Self::Outpaced { .. } => 6,
        }]
    }
}

/// What decided a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Cause {
    pub kind: CauseKind,
    /// The deciding moment, and the index of the loser's piece that was then in play.
    pub time: Ms,
    pub piece: u32,
    /// Whether the loser made no mistake and did not stall in the crisis, for as long as the round could be saved.
    pub is_blameless: bool,
}

impl Cause {
    /// Whether better play from just before the moment is known to help.
    pub fn is_worth_playing_again(&self) -> bool {
        !matches!(self.kind, CauseKind::Unstoppable { .. }) || !self.is_blameless
    }
}
