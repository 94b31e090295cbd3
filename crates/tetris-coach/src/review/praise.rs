//! What there is to say for a good move.

use serde::{Deserialize, Serialize};
use tetris_core::modern::Spin;

use super::plan::Payoff;
use super::played::PlayedMove;
use super::surface;

/// What a good move did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Praise {
    PerfectClear,
    Spin,
    Quad,
    Combo,
    OpenedHole,
    Tuck,
    Cleared,
}

impl Praise {
    /// Every kind of praise, from the greatest down.
    pub const ALL: &[Self] = &[
        Self::PerfectClear,
        Self::Spin,
        Self::Quad,
        Self::Combo,
        Self::OpenedHole,
        Self::Tuck,
        Self::Cleared,
    ];

    /// The name under which it is translated. It never changes.
    pub fn key(self) -> &'static str {
        ["perfectClear", "spin", "quad", "combo", "openedHole", "tuck", "cleared"][self as usize]
    }

    pub(super) fn of(turn: &PlayedMove) -> Option<Self> {
        let mut after = turn.position.clone();
        let clear = after.play(turn.played)?;
        let has_fewer_holes = surface::holes(&after.board) < surface::holes(&turn.position.board);
        match Payoff::of(&clear) {
            Some(Payoff::PerfectClear) => Some(Self::PerfectClear),
            Some(Payoff::Spin) => Some(Self::Spin),
            Some(Payoff::Quad) => Some(Self::Quad),
            Some(Payoff::Combo) => Some(Self::Combo),
            None if clear.lines > 0 => Some(if has_fewer_holes { Self::OpenedHole } else { Self::Cleared }),
            None => (has_fewer_holes && clear.spin == Spin::None).then_some(Self::Tuck),
        }
    }
}
