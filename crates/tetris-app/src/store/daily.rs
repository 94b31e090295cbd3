//! The challenges that the player has finished, and the streak that they make.

use std::collections::HashSet;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_core::Day;

use super::{Document, Fields};

/// A streak outlives one missed day, since playing on each day of one's own time zone can skip a day of UTC.
const DAYS_OF_GRACE: u32 = 1;
/// A clock that is wrong for more than this many days in a row does end a streak.
const MOST_WRONG_DAYS: usize = 31;

/// A day's best game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub day: Day,
    /// The game's time in ms if `is_timed`, and otherwise its score.
    pub result: u64,
    pub is_timed: bool,
    /// The number of lines in each of the game's clears, as one digit each.
    pub clears: String,
}

impl Entry {
    fn beats(&self, other: &Entry) -> bool {
        if self.is_timed { self.result < other.result } else { self.result > other.result }
    }
}

/// Each day's best game, in the order of play, so that a day played under a wrong clock lies where it belongs.
#[derive(Default)]
pub struct DailyResults(pub Vec<Entry>);

impl DailyResults {
    pub fn of(&self, day: Day) -> Option<&Entry> {
        self.0.iter().find(|entry| entry.day == day)
    }

    pub(crate) fn add(&mut self, entry: Entry) {
        match self.0.iter_mut().find(|own| own.day == entry.day) {
            Some(own) if entry.beats(own) => *own = entry,
            Some(_) => {}
            None => self.0.push(entry),
        }
    }

    pub(crate) fn merge(&mut self, other: DailyResults) {
        other.0.into_iter().for_each(|entry| self.add(entry));
    }

    /// Returns how many days have been played in the current streak.
    pub fn streak(&self, today: Day) -> u32 {
        let mut played = HashSet::new();
        for (index, entry) in self.0.iter().enumerate() {
            played.extend(misdated(&self.0[..index], entry.day).chain([entry.day.0]));
        }
        // Today can still be played, so it is not yet a missed day.
        let mut streak = u32::from(played.contains(&today.0));
        if streak == 0 {
            played.extend(misdated(&self.0, today));
        }
        let mut missed = 0;
        for day in (0..today.0).rev() {
            (streak, missed) = if played.contains(&day) { (streak + 1, 0) } else { (streak, missed + 1) };
            if missed > DAYS_OF_GRACE {
                break;
            }
        }
        streak
    }
}

/// Returns the days just before `day` that were played under a wrong date.
/// Their entries are those that come after the last entry with a right date.
fn misdated(earlier: &[Entry], day: Day) -> Range<u32> {
    let find_gap = |(strays, entry): (u32, &Entry)| {
        let gap =
            day.0.checked_sub(entry.day.0)?.checked_sub(1).filter(|&gap| gap <= strays + DAYS_OF_GRACE)?;
        Some(day.0 - gap.min(strays)..day.0)
    };
    (0..).zip(earlier.iter().rev().take(MOST_WRONG_DAYS + 1)).find_map(find_gap).unwrap_or_default()
}

impl Document for DailyResults {
    const NAME: &str = "daily";

    fn read(fields: &mut Fields) -> DailyResults {
        DailyResults(fields.take_list("days"))
    }

    fn write(&self) -> Value {
        json!({ "days": self.0 })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn daily_results(days: &[u32]) -> DailyResults {
        let mut daily_results = DailyResults::default();
        for &day in days {
            daily_results.add(Entry { day: Day(day), result: 1, is_timed: false, clears: String::new() });
        }
        daily_results
    }

    fn streak(days: &[u32], today: u32) -> u32 {
        daily_results(days).streak(Day(today))
    }

    #[test]
    fn a_streak_outlives_one_missed_day_but_not_two() {
        assert_eq!([102, 103, 104, 105].map(|today| streak(&[100, 101, 102], today)), [3, 3, 3, 0]);
        assert_eq!(streak(&[100, 102, 103], 103), 3);
        assert_eq!(streak(&[96, 97, 98, 99, 100, 103, 104], 104), 2);
    }

    #[test]
    fn days_under_a_wrong_clock_keep_the_streak() {
        assert_eq!(streak(&[100, 101, 9000, 9001, 9002, 105], 105), 6);
        assert_eq!(streak(&[100, 101, 0, 1, 2], 105), 5);
        assert_eq!(streak(&[100, 101, 9000], 103), 3);
        assert_eq!(streak(&[98, 99, 107, 108, 102], 102), 5);
        assert_eq!(streak(&[98, 99, 107, 108, 102, 103, 104, 105, 106, 109], 109), 12);
    }

    #[test]
    fn another_devices_days_join_the_streak() {
        let mut own = daily_results(&[100, 101, 9000, 9001, 104, 107]);
        own.merge(daily_results(&[98, 99, 105, 106]));
        assert_eq!(own.streak(Day(107)), 10);
    }

    #[test]
    fn a_day_that_is_finished_after_the_next_still_counts() {
        assert_eq!(streak(&[100, 102, 101], 102), 3);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn playing_every_day_keeps_the_streak_whatever_the_clock_says_in_between(
            errors in prop::collection::vec(prop_oneof![Just(0), Just(0), Just(40), Just(-900), Just(70_000)], 0..30),
        ) {
            let errors = [0].into_iter().chain(errors).chain([0]);
            let days: Vec<_> = (1000u32..).zip(errors).map(|(day, error)| day.saturating_add_signed(error)).collect();
            prop_assert_eq!(streak(&days, days[days.len() - 1]) as usize, days.len());
        }

        #[test]
        fn no_date_overflows(days in prop::collection::vec(prop_oneof![0..3u32, u32::MAX - 2..], 0..8), today in u32::MAX - 2..) {
            prop_assert!(streak(&days, today) as usize <= 2 * days.len());
        }
    }
}
