//! What there is to say for a good move.

use serde::{Deserialize, Serialize};
use tetris_core::modern::{Clear, Spin};

const LONG_COMBO: u32 = 5;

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

    pub(super) fn of(clear: Clear, has_fewer_holes: bool) -> Option<Self> {
        match clear {
            Clear { lines: 0, spin, .. } => (has_fewer_holes && spin == Spin::None).then_some(Self::Tuck),
            Clear { perfect: true, .. } => Some(Self::PerfectClear),
            Clear { spin: Spin::Mini | Spin::Full, .. } => Some(Self::Spin),
            Clear { lines: 4.., .. } => Some(Self::Quad),
            Clear { combo: LONG_COMBO.., .. } => Some(Self::Combo),
            _ => Some(if has_fewer_holes { Self::OpenedHole } else { Self::Cleared }),
        }
    }
}
