//! Which of the player's games the insights are drawn from.

use tetris_core::Mode;

const DAY_MS: u64 = 86_400_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub mode: Option<Mode>,
    /// How many days back to go.
    pub days: Option<u32>,
}

impl Filter {
    /// `at` and `now` are in ms since 1970.
    pub(super) fn admits(self, mode: Mode, at: u64, now: u64) -> bool {
        self.mode.is_none_or(|wanted| wanted == mode)
            && self.days.is_none_or(|days| now.saturating_sub(at) <= u64::from(days) * DAY_MS)
    }
}
