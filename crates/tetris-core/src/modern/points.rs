//! Another game's points and levels, as data.

use super::Clear;

/// What clears score in the game that a replay was imported from, and when its level rises. It takes the place of
/// the standard points and of the mode's levels, so that whoever races or takes over that game is scored as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PointTable {
    /// The points at level 1, by spin and then by lines.
    pub clears: [[u16; 5]; 3],
    /// What a perfect clear adds.
    pub perfect: u16,
    /// The lines that each level takes, from level 1. The level after the last of them never ends. A clear scores
    /// at the level that it reaches.
    pub levels: Vec<u16>,
}

impl PointTable {
    pub const MAX_LEVELS: usize = 1000;

    /// The points that a lock scores at level 1.
    pub fn points(&self, clear: &Clear) -> u32 {
        let for_perfect = if clear.perfect { self.perfect } else { 0 };
        clear.with_chain(self.clears[clear.spin as usize][clear.lines.min(4) as usize].into())
            + u32::from(for_perfect)
    }

    /// The level of a game that has cleared this many lines.
    pub fn level(&self, lines: u32) -> u32 {
        let mut needed = 0;
        let is_passed = |&&length: &&u16| {
            needed += u32::from(length);
            needed <= lines
        };
        1 + self.levels.iter().take_while(is_passed).count() as u32
    }
}
