//! The challenge of the day: the same game for everyone, from the date alone.

use crc::{CRC_32_ISO_HDLC, Crc};
use serde::{Deserialize, Serialize};
use tetris_core::{Mode, Setup};

use crate::settings::Settings;

const DAY_MS: u64 = 86_400_000;
const JULIAN_DAY_OF_1970: i32 = 2_440_588;
/// Each day's mode, goal and level, from Thursday on, as 1970 began. Changing this, or the seed, would give two
/// players of different releases different games on one day.
const WEEK: [(Mode, u32, Option<u32>); 7] = [
    (Mode::Marathon, 15, Some(5)),
    (Mode::Sprint, 30, None),
    (Mode::Ultra, 90_000, None),
    (Mode::Dig, 8, None),
    (Mode::Sprint, 20, None),
    (Mode::Dig, 5, None),
    (Mode::Ultra, 60_000, None),
];

/// Counted from 1970, in UTC.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub u32);

impl Day {
    /// `date` is in ms since 1970, here and below.
    pub fn of(date: u64) -> Day {
        Day((date / DAY_MS) as u32)
    }

    pub fn ms_until_next(date: u64) -> u64 {
        DAY_MS - date % DAY_MS
    }

    /// Its challenge, with the player's handling and kicks.
    pub fn setup(self, settings: &Settings) -> Setup {
        let (mode, goal, level) = WEEK[self.0 as usize % WEEK.len()];
        let seed = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&self.0.to_le_bytes());
        Setup { goal: Some(goal), level, ..settings.setup(mode, seed) }
    }

    /// `2026-12-31`.
    pub fn date(self) -> String {
        let date = time::Date::from_julian_day(JULIAN_DAY_OF_1970.saturating_add_unsigned(self.0));
        date.unwrap_or(time::Date::MAX).to_string()
    }

    /// From 0 for Monday.
    pub fn weekday(self) -> usize {
        (self.0 as usize % 7 + 3) % 7
    }
}
