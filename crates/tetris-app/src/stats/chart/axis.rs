//! A scale with round ticks.

use tetris_play::words::{Message, format};

use super::{FULL, Tick};

/// An axis has at most this many steps, so that its labels keep apart on a phone.
const MOST_STEPS: u64 = 4;
const HOUR_MS: u64 = 3_600_000;
const STEPS_UNDER_AN_HOUR_MS: [u64; 15] = [
    100, 200, 500, 1000, 2000, 5000, 10_000, 15_000, 30_000, 60_000, 120_000, 300_000, 600_000, 900_000,
    1_800_000,
];
/// The largest whole number that can be stored. Sums and products of the values below it fit in a `u64`.
const LARGEST: u64 = 1 << 53;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    /// A duration in ms.
    Time,
    Hundredths,
}

impl Unit {
    pub fn describe(self, value: u64) -> Message {
        match self {
            Unit::Count => format::count(value),
            Unit::Time => format::time(value.try_into().unwrap_or(u32::MAX)).into(),
            Unit::Hundredths => format::hundredths(value),
        }
    }

    /// Writes a tick's value with no more digits than ticks `step` apart need.
    fn label(self, value: u64, step: u64) -> Message {
        let ms = value.try_into().unwrap_or(u32::MAX);
        match self {
            Unit::Time if step >= 1000 => format::seconds(ms).into(),
            Unit::Time => format!("{}.{}", format::seconds(ms), ms / 100 % 10).into(),
            Unit::Hundredths if step >= 10 => format::decimal(value / 10, 1),
            Unit::Hundredths | Unit::Count => self.describe(value),
        }
    }

    /// Returns the smallest round step that is wide enough.
    fn step(self, is_enough: impl Fn(u64) -> bool) -> u64 {
        let (small, base): (&[u64], _) =
            if self == Unit::Time { (&STEPS_UNDER_AN_HOUR_MS, HOUR_MS) } else { (&[], 1) };
        let large = (0..).flat_map(|power| [1, 2, 5].map(|digit| base * digit * 10_u64.pow(power)));
        small.iter().copied().chain(large).find(|&step| is_enough(step)).unwrap_or(LARGEST)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Axis {
    low: u64,
    high: u64,
    step: u64,
    unit: Unit,
}

impl Axis {
    /// Returns an axis from the tick at or below the least value to the tick at or above the greatest.
    pub fn around(values: impl Iterator<Item = u64> + Clone, unit: Unit) -> Axis {
        let [least, most] = [values.clone().min(), values.max()].map(|end| end.unwrap_or(0).min(LARGEST));
        let margin = if least == most { most / 10 + 1 } else { 0 };
        let (least, most) = (least.saturating_sub(margin), most + margin);
        let step = unit.step(|step| most.div_ceil(step) - least / step <= MOST_STEPS);
        Axis { low: least / step * step, high: most.next_multiple_of(step), step, unit }
    }

    /// Returns an axis from 0 to exactly `end`.
    pub fn up_to(end: u64, unit: Unit) -> Axis {
        let high = end.clamp(1, LARGEST);
        Axis { low: 0, high, step: unit.step(|step| high / step <= MOST_STEPS), unit }
    }

    /// Returns the value's position along the axis, from 0 to [`FULL`].
    pub fn place(&self, value: u64) -> u32 {
        let along = u128::from(value.clamp(self.low, self.high) - self.low);
        (along * u128::from(FULL) / u128::from(self.high - self.low)) as u32
    }

    pub fn ticks(&self) -> Vec<Tick> {
        let values = (0..=(self.high - self.low) / self.step).map(|steps| self.low + steps * self.step);
        values
            .map(|value| Tick { at: self.place(value), lines: vec![self.unit.label(value, self.step)] })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::tests::english;

    fn labels(axis: Axis) -> Vec<String> {
        axis.ticks().iter().map(|tick| tick.lines[0].say(&*english())).collect()
    }

    #[test]
    fn ticks_are_round_in_their_unit() {
        let around = |values: [u64; 2], unit| labels(Axis::around(values.into_iter(), unit));
        assert_eq!(around([298, 6610], Unit::Count), ["0", "2,000", "4,000", "6,000", "8,000"]);
        assert_eq!(around([52_300, 98_000], Unit::Time), ["0:45", "1:00", "1:15", "1:30", "1:45"]);
        assert_eq!(around([20_150, 20_390], Unit::Time), ["0:20.1", "0:20.2", "0:20.3", "0:20.4"]);
        assert_eq!(around([80, 190], Unit::Hundredths), ["0.5", "1.0", "1.5", "2.0"]);
        assert_eq!(around([500, 500], Unit::Count), ["400", "450", "500", "550", "600"]);
        assert_eq!(labels(Axis::up_to(130_000, Unit::Time)), ["0:00", "0:30", "1:00", "1:30", "2:00"]);
    }

    proptest! {
        #[test]
        fn any_values_get_a_few_different_ticks_from_end_to_end(one: u64, other: u64, shifts: [u8; 2], unit in 0..3_usize) {
            let unit = [Unit::Count, Unit::Time, Unit::Hundredths][unit];
            let least_shift = if unit == Unit::Time { 34 } else { 0 };
            let values = [(one, shifts[0]), (other, shifts[1])].map(|(value, shift)| value >> (shift % 64).max(least_shift));
            let axis = Axis::around(values.into_iter(), unit);
            let (ticks, mut labels) = (axis.ticks(), labels(axis));
            labels.dedup();
            prop_assert!((2..=5).contains(&ticks.len()) && labels.len() == ticks.len());
            prop_assert_eq!((ticks[0].at, ticks[ticks.len() - 1].at), (0, FULL));
            prop_assert!(values.iter().all(|&value| (axis.low..=axis.high).contains(&value.min(LARGEST))));
        }
    }
}
