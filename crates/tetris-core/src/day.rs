//! The challenge of the day: the same game for everyone, from the date alone.

use crc::{CRC_32_ISO_HDLC, Crc};
use serde::{Deserialize, Serialize};

use crate::{Mode, Setup};

const DAY_MS: u64 = 86_400_000;
const JULIAN_DAY_OF_1970: i32 = 2_440_588;
/// Each weekday's mode, goal and level, starting with Thursday, the first day of 1970. Changing this, or the seed, would
/// give two players of different releases different games on one day.
const WEEK: [(Mode, u32, Option<u32>); 7] = [
    (Mode::Marathon, 15, Some(5)),
    (Mode::Sprint, 30, None),
    (Mode::Ultra, 90_000, None),
    (Mode::Dig, 8, None),
    (Mode::Sprint, 20, None),
    (Mode::Dig, 5, None),
    (Mode::Ultra, 60_000, None),
];

/// A day in UTC, counted from the start of 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Day(pub u32);

impl Day {
    /// Returns the day of `date`, which is in ms since 1970, as it is for [`Day::ms_until_next`].
    pub fn of(date: u64) -> Day {
        Day((date / DAY_MS) as u32)
    }

    /// The date at which the day begins.
    pub fn first_ms(self) -> u64 {
        u64::from(self.0) * DAY_MS
    }

    pub fn ms_until_next(date: u64) -> u64 {
        DAY_MS - date % DAY_MS
    }

    /// Sets up the day's challenge.
    pub fn setup(self) -> Setup {
        let (mode, goal, level) = WEEK[self.0 as usize % WEEK.len()];
        let seed = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&self.0.to_le_bytes());
        Setup { goal: Some(goal), level, ..Setup::new(mode, seed) }
    }

    /// Formats the day as in `2026-12-31`.
    pub fn date(self) -> String {
        let date = time::Date::from_julian_day(JULIAN_DAY_OF_1970.saturating_add_unsigned(self.0));
        date.unwrap_or(time::Date::MAX).to_string()
    }

    /// Returns the day of the week, where Monday is 0.
    pub fn weekday(self) -> usize {
        (self.0 as usize % 7 + 3) % 7
    }

    pub fn monday(self) -> Day {
        Day(self.0.saturating_sub(self.weekday() as u32))
    }
}
