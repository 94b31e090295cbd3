//! The numbers and the preview beside the board. Each is taken from many pictures, since any one may be misread.

use tetris_core::classic::{FASTEST_LEVEL, level_after};
use tetris_core::{TranscriptEvent, TranscriptStep};

use super::frames::Frame;
use super::tracker::Stretch;

/// The console's six digits, the first of them hexadecimal, go round at this score.
const SCORE_WRAPS: i64 = 1_600_000;
/// The score on view lags behind the lines' by no more than this.
const MOST_BEHIND: i64 = 200_000;
/// An unchanged console stops counting here.
const SCORE_STOPS: u32 = 999_999;
/// A reading is the median of this many.
const WINDOW: usize = 5;

fn median<T: Ord + Copy>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.get(values.len() / 2).copied()
}

/// Returns a reading as the last of these pictures have it.
pub(super) fn last<T: Ord + Copy>(frames: &[Frame], reading: impl Fn(&Frame) -> Option<T>) -> Option<T> {
    median(frames.iter().rev().filter_map(reading).take(WINDOW))
}

/// The few pictures up to the one in which a piece came to rest.
fn up_to(frames: &[Frame], index: usize) -> &[Frame] {
    &frames[index.saturating_sub(2)..=index]
}

pub(super) fn preview_at(frames: &[Frame], index: usize) -> Option<char> {
    last(up_to(frames, index), |frame| frame.preview)
}

/// Returns the lines that had been cleared when a stretch began.
pub(super) fn lines_before(frames: &[Frame], stretch: &Stretch) -> Option<u32> {
    let cleared = stretch
        .locks
        .iter()
        .scan(0, |lines, lock| Some((lock.frame, std::mem::replace(lines, *lines + lock.lines))));
    median(cleared.filter_map(|(index, cleared)| frames[index].lines?.checked_sub(cleared)))
}

/// Returns the starting level that agrees with the most pictures.
pub(super) fn start_level(frames: &[Frame]) -> u32 {
    let agrees = |start, frame: &Frame| {
        frame.lines.is_some_and(|lines| frame.level == Some(level_after(start, lines)))
    };
    (0..=FASTEST_LEVEL)
        .rev()
        .max_by_key(|&start| frames.iter().filter(|frame| agrees(start, frame)).count())
        .unwrap_or(0)
}

/// Returns what the score gained at each step, given what its lines scored.
///
/// The rest is points for soft drops, and for lines that were not seen. It is the amount by which the score on view is
/// ahead of the lines' at the next lock.
pub(super) fn gains(frames: &[Frame], steps: &[(TranscriptStep, u32)]) -> Vec<u32> {
    let score = |frame: &Frame| frame.score.filter(|&score| score != SCORE_STOPS);
    let at_first = median(frames.iter().filter_map(score).take(WINDOW)).map_or(0, i64::from);
    let (mut from_lines, mut ahead, mut totals) = (at_first, 0, Vec::new());
    for (index, (_, points)) in steps.iter().enumerate() {
        from_lines += i64::from(*points);
        let on_view = match steps.get(index + 1) {
            Some((TranscriptStep { time, event: TranscriptEvent::Lock(_) }, _)) => {
                last(up_to(frames, frames.partition_point(|frame| frame.time < *time)), score)
            }
            Some((TranscriptStep { event: TranscriptEvent::Unread(_), .. }, _)) => None,
            _ => last(frames, |frame| frame.score).filter(|&score| score != SCORE_STOPS),
        };
        let unwrapped =
            |score: u32| (i64::from(score) - from_lines + MOST_BEHIND).rem_euclid(SCORE_WRAPS) - MOST_BEHIND;
        ahead = on_view.map_or(ahead, unwrapped);
        totals.push((from_lines, ahead));
    }
    let (mut before, last_step) = (0, steps.len() - 1);
    let gain = |index: usize| {
        let around =
            (0..WINDOW).map(|offset| totals[(index + offset).saturating_sub(WINDOW / 2).min(last_step)].1);
        let total = (totals[index].0 + median(around).unwrap_or(0)).max(before);
        (total - std::mem::replace(&mut before, total)) as u32
    };
    (0..steps.len()).map(gain).collect()
}
