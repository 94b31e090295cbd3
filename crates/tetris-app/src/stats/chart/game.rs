//! The charts of one game, over its time.

use tetris_core::{Mode, Ms, Playback, Replay};
use tetris_play::game::Tally;
use tetris_play::game::figures;
use tetris_play::words::{Text, format, text};

use super::{Axis, Chart, MOST_READINGS, Reading, Trace, Unit, mean, spread};

/// Pace is averaged over this many pieces.
const PACE_WINDOW: usize = 7;
/// This many points on a line are enough for any screen, however long the game.
const MOST_CORNERS: usize = 250;

/// Returns the pace at each lock, in hundredths of a piece a second.
/// The first few locks share a window, or one quick drop would set the scale.
fn paces(locks: &[(Ms, u8)]) -> Vec<u64> {
    let window = PACE_WINDOW.min(locks.len());
    let pace = |index: usize| {
        let last = index.max(window - 1);
        let since = last.checked_sub(window).map_or(0, |from| locks[from].0);
        format::ratio(window as u64 * 100_000, locks[last].0 - since)
    };
    (0..locks.len()).map(pace).collect()
}

/// Returns the quad rate at each lock, in percent.
fn quad_rates(game: &Replay) -> Vec<u64> {
    let (mut playback, tally) = (Playback::new(game.clone()), Tally::default());
    std::iter::from_fn(|| {
        playback.next_lock().then(|| figures::QUAD_RATE.measure(playback.state(), &tally).unwrap_or(0))
    })
    .collect()
}

/// Returns the charts of pace and of the stack's height, from the time of each lock and the height after it.
/// Classic has its quad rate in place of pace. A game that is too short to draw has none.
pub fn charts(locks: &[(Ms, u8)], game: &Replay) -> Option<[Chart; 2]> {
    let times: Vec<_> = locks.iter().map(|&(time, _)| u64::from(time)).collect();
    let heights: Vec<_> = locks.iter().map(|&(_, height)| u64::from(height)).collect();
    (times.first()? < times.last()?).then(|| {
        [
            match game.config().mode() {
                Mode::Classic => {
                    over_time(text::CHART_QUAD_RATE, Trace::Pace, Unit::Count, &times, &quad_rates(game))
                }
                _ => over_time(text::CHART_PACE, Trace::Pace, Unit::Hundredths, &times, &paces(locks)),
            },
            over_time(text::CHART_HEIGHT, Trace::Height, Unit::Count, &times, &heights),
        ]
    })
}

fn over_time(title: Text, trace: Trace, unit: Unit, times: &[u64], values: &[u64]) -> Chart {
    let (end, group) = (times[times.len() - 1], times.len().div_ceil(MOST_CORNERS));
    let groups = times.chunks(group).zip(values.chunks(group));
    let corners: Vec<_> = groups.map(|(times, values)| (times[times.len() - 1], mean(values))).collect();
    let x = Axis::up_to(end, Unit::Time);
    let y = Axis::around(corners.iter().map(|&(_, value)| value).chain([0]), unit);
    let count = (2 * corners.len()).min(MOST_READINGS);
    let reading = |index| {
        let moment = end * u64::from(spread(index, count)) / u64::from(super::FULL);
        let nearest = corners.iter().min_by_key(|(time, _)| time.abs_diff(moment));
        let (time, value) = nearest.copied().unwrap_or_default();
        Reading {
            at: (x.place(time), y.place(value)),
            value: unit.describe(value),
            when: text::CHART_AT.with([format::seconds(time as Ms).into()]),
        }
    };
    Chart {
        title: title.into(),
        better: None,
        x: x.ticks(),
        y: y.ticks(),
        lines: vec![(trace, corners.iter().map(|&(time, value)| (x.place(time), y.place(value))).collect())],
        readings: (0..count).map(reading).collect(),
        dots: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quick_first_piece_is_no_peak_of_pace() {
        let locks = [50, 1000, 1500, 2000, 2500, 3000, 3500, 7050].map(|time| (time, 0));
        assert_eq!(paces(&locks), [200, 200, 200, 200, 200, 200, 200, 100]);
    }

    #[test]
    fn a_long_game_has_a_bounded_chart_and_an_instant_has_none() {
        let locks: Vec<_> = (1..=100_000).map(|piece| (piece * 500, 4)).collect();
        let game = Replay::new(tetris_core::Setup::new(Mode::Zen, 0).validate().unwrap());
        let [pace, _] = charts(&locks, &game).unwrap();
        assert_eq!((pace.lines[0].1.len(), pace.readings.len()), (MOST_CORNERS, MOST_READINGS));
        assert_eq!(pace.readings[50].value.say(&*crate::tests::english()), "2.00");
        assert!([&[][..], &[(9, 1)], &[(9, 1), (9, 2)]].iter().all(|locks| charts(locks, &game).is_none()));
    }
}
