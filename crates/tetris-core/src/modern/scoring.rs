//! Points, and what a lock is said to have achieved.

use serde::{Deserialize, Serialize};

use super::{Chain, LockResult};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Spin {
    #[default]
    None,
    Mini,
    Full,
}

impl Spin {
    pub fn name(self) -> &'static str {
        ["none", "mini", "full"][self as usize]
    }
}

/// The points for a clear, by spin and then by lines. Only pieces other than T make minis of three and four lines.
const POINTS: [[u32; 5]; 3] =
    [[0, 100, 300, 500, 800], [100, 200, 400, 800, 1600], [400, 800, 1200, 1600, 0]];
const PERFECT_POINTS: [u32; 5] = [0, 800, 1200, 1800, 2000];
const PERFECT_BACK_TO_BACK_QUAD_POINTS: u32 = 3200;

/// What one lock achieved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clear {
    pub lines: u32,
    pub spin: Spin,
    /// Whether the lock left the board empty.
    pub perfect: bool,
    pub back_to_back: bool,
    pub combo: u32,
    /// The points that the lock would score at level 1.
    pub points: u32,
    pub attack: u32,
}

impl Clear {
    /// Describes a lock that attacked with `attack` rows, and left the chain `after` behind it.
    #[inline]
    pub fn new(LockResult { lines, spin, perfect, .. }: LockResult, after: Chain, attack: u32) -> Clear {
        let column = lines.min(4) as usize;
        let plain = POINTS[spin as usize][column];
        if lines == 0 {
            return Clear { spin, points: plain, ..Clear::default() };
        }
        let back_to_back = after.streak > 1;
        let for_perfect = match perfect {
            true if back_to_back && lines == 4 => PERFECT_BACK_TO_BACK_QUAD_POINTS,
            true => PERFECT_POINTS[column],
            false => 0,
        };
        let clear = Clear { lines, spin, perfect, back_to_back, combo: after.combo, points: 0, attack };
        Clear { points: clear.with_chain(plain) + for_perfect, ..clear }
    }

    /// Adds the bonuses for back to back and for the combo to a clear's plain points.
    #[inline]
    pub(super) fn with_chain(&self, plain: u32) -> u32 {
        plain + if self.back_to_back { plain / 2 } else { 0 } + 50 * self.combo.saturating_sub(1)
    }
}
