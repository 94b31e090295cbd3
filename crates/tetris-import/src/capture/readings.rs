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
/// A game's last reading is the median of this many.
const WINDOW: usize = 15;
/// A step's score is settled by this many steps on each side, and checked against the larger number.
const NEAR: usize = 2;
const FAR: usize = 15;
/// Soft drop scores no more than this for a piece.
const MOST_A_DROP: u64 = 20;
/// Late in a game, several starting levels give the same levels.
const USUAL_START: u32 = 18;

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

/// Returns the starting level that agrees with the most locks, unless no picture has a level.
pub(super) fn start_level(frames: &[Frame], stretches: &[Stretch]) -> Option<u32> {
    let (mut seen, mut lines) = (Vec::new(), 0);
    for stretch in stretches {
        lines = lines_before(frames, stretch).unwrap_or(lines);
        for lock in &stretch.locks {
            seen.extend(frames[lock.frame].level.map(|level| (lines, level)));
            lines += lock.lines;
        }
    }
    let agreeing = |start| seen.iter().filter(|&&(lines, level)| level == level_after(start, lines)).count();
    (0..=FASTEST_LEVEL)
        .rev()
        .max_by_key(|&start| (agreeing(start), start == USUAL_START))
        .filter(|_| !seen.is_empty())
}

/// Returns the score on view once the step with this index has been counted.
fn score_after(frames: &[Frame], steps: &[(TranscriptStep, u32)], index: usize) -> Option<u32> {
    let score = match steps.get(index + 1) {
        Some((TranscriptStep { time, event: TranscriptEvent::Lock(_) }, _)) => median(
            up_to(frames, frames.partition_point(|frame| frame.time < *time))
                .iter()
                .filter_map(|frame| frame.score),
        ),
        Some((TranscriptStep { event: TranscriptEvent::Unread(_), .. }, _)) => None,
        _ => {
            let locked =
                steps.iter().rfind(|(step, _)| matches!(step.event, TranscriptEvent::Lock(_)))?.0.time;
            last(&frames[frames.partition_point(|frame| frame.time < locked)..], |frame| frame.score)
        }
    };
    score.filter(|&score| score != SCORE_STOPS)
}

/// Takes the misreadings out of an amount that only soft drops change, and fills in what was not read.
fn smooth(amounts: &[Option<i64>], mut latest: i64) -> Vec<i64> {
    let around = |index: usize, reach: usize| {
        amounts[index.saturating_sub(reach)..].iter().take(reach + 1 + index.min(reach)).flatten().copied()
    };
    let settle = |index| {
        let usual = median(around(index, FAR)).unwrap_or(latest);
        let is_likely = |amount: &i64| amount.abs_diff(usual) <= MOST_A_DROP * FAR as u64;
        // The last step has nothing after it to outweigh the earlier ones.
        let near = if index + 1 == amounts.len() { 0 } else { NEAR };
        latest =
            median(around(index, near).filter(is_likely)).or(Some(latest).filter(is_likely)).unwrap_or(usual);
        latest
    };
    (0..amounts.len()).map(settle).collect()
}

/// Returns what the score gained at each step, given what its lines scored.
///
/// The rest is points for soft drops, and for lines that were not seen. It is the amount by which the score on view is
/// ahead of the lines' at the next lock.
pub(super) fn gains(frames: &[Frame], steps: &[(TranscriptStep, u32)]) -> Vec<u32> {
    let from_lines: Vec<_> = steps
        .iter()
        .scan(0, |sum, (_, points)| {
            *sum += i64::from(*points);
            Some(*sum)
        })
        .collect();
    let leads: Vec<_> = (0..steps.len())
        .map(|index| Some(i64::from(score_after(frames, steps, index)?) - from_lines[index]))
        .collect();
    let mut ahead = median(leads.iter().flatten().copied().take(FAR)).unwrap_or(0);
    let (mut gains, mut total) = (Vec::new(), 0);
    for part in steps.chunk_by(|_, (next, _)| !matches!(next.event, TranscriptEvent::Unread(_))) {
        let unwrapped =
            |lead: i64| ahead + (lead - ahead + MOST_BEHIND).rem_euclid(SCORE_WRAPS) - MOST_BEHIND;
        let own: Vec<_> = leads[gains.len()..][..part.len()].iter().map(|lead| lead.map(unwrapped)).collect();
        for lead in smooth(&own, ahead) {
            let gain = (from_lines[gains.len()] + lead - total).max(0);
            (ahead, total) = (lead, total + gain);
            gains.push(gain as u32);
        }
    }
    gains
}
