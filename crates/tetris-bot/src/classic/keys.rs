//! The fewest presses that make a move. This follows one pose at a time, so it is also a check on the flood.

use rustc_hash::FxHashMap;
use tetris_core::Action;

use super::flood::{Obstacles, Poses, only};
use super::hands::{REPEAT, Timing};
use super::stack::Pose;

/// A tap costs this many frames of waiting, so that the fewest taps come first, and then the earliest.
const TAP_COST: u32 = 10_000;

/// What the hands do in one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Press {
    pub frame: u32,
    pub shift: Option<Action>,
    pub turn: Option<Action>,
    /// Whether the shift comes from a direction that has been held since before the piece appeared.
    pub is_repeat: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Hand {
    pose: Poses,
    next_tap: u32,
    /// The direction that is held: -1, 1, or 0 for neither.
    held: i32,
}

#[derive(Clone, Default)]
struct Path {
    cost: u32,
    presses: Vec<Press>,
}

/// Returns the pose after a press, unless any part of that is blocked.
fn pressed(pose: Poses, press: Press, free: Poses) -> Option<Poses> {
    let shifted = match press.shift {
        Some(Action::Left) => pose >> 1 & free,
        Some(_) => pose << 1 & free,
        None => pose,
    };
    let quarters = press.turn.and_then(Action::quarter_turns);
    Some(quarters.map_or(shifted, |quarters| shifted.rotate_left(16 * u32::from(quarters)) & free))
        .filter(|&pose| pose != 0)
}

/// Returns all that a hand can do in this frame, waiting included.
fn options(hand: Hand, frame: u32, timing: &Timing, free: Poses) -> Vec<(Hand, Option<Press>)> {
    let is_repeat = hand.held != 0 && timing.repeats_in(frame);
    let waits =
        Hand { next_tap: hand.next_tap.max(frame + 1), held: if is_repeat { 0 } else { hand.held }, ..hand };
    let mut options = vec![(waits, None)];
    for shift in [None, Some(Action::Left), Some(Action::Right)] {
        for turn in [None, Some(Action::RotateCw), Some(Action::RotateCcw)] {
            let tap = Press { frame, shift, turn, is_repeat: false };
            let Some(pose) = pressed(hand.pose, tap, free).filter(|&pose| pose != hand.pose) else {
                continue;
            };
            if frame >= hand.next_tap {
                options.push((Hand { pose, next_tap: timing.next_tap(frame), held: 0 }, Some(tap)));
            }
            if is_repeat && shift.and_then(Action::direction) == Some(hand.held) {
                options.push((
                    Hand { pose, next_tap: frame + REPEAT, ..hand },
                    Some(Press { is_repeat, ..tap }),
                ));
            }
        }
    }
    options
}

/// Finds the presses that lock a piece at `target`. With `via`, the piece is in one of those poses after that frame.
pub(super) fn presses(
    obstacles: &Obstacles,
    timing: &Timing,
    start: Pose,
    via: Option<(u32, Poses)>,
    target: Pose,
) -> Option<Vec<Press>> {
    let directions: &[i32] = if timing.first_repeat.is_some() { &[-1, 1] } else { &[0] };
    let at_start = |&held| (Hand { pose: only(start), next_tap: timing.first_tap, held }, Path::default());
    let mut paths: Vec<_> = directions.iter().map(at_start).collect();
    let (mut y, mut next_drop) = (i32::from(start.y), timing.first_drop);
    for frame in 1.. {
        let (free, mut cheapest) = (obstacles.free(y), FxHashMap::<Hand, Path>::default());
        for (hand, path) in &paths {
            for (after, press) in options(*hand, frame, timing, free) {
                let taps = |press: Press| {
                    u32::from(press.shift.is_some() && !press.is_repeat) + u32::from(press.turn.is_some())
                };
                let cost = path.cost + press.map_or(0, |press| taps(press) * TAP_COST + frame);
                let is_astray = via.is_some_and(|(when, poses)| when == frame && after.pose & poses == 0);
                if !is_astray && cheapest.get(&after).is_none_or(|known| cost < known.cost) {
                    cheapest.insert(
                        after,
                        Path { cost, presses: path.presses.iter().copied().chain(press).collect() },
                    );
                }
            }
        }
        paths = cheapest.into_iter().collect();
        // A map's order differs between platforms, and the order settles ties.
        paths.sort_unstable_by_key(|&(hand, _)| hand);
        if frame == next_drop {
            if y == i32::from(target.y) {
                break;
            }
            (y, next_drop) = (y - 1, next_drop + timing.frames_a_row);
            let below = obstacles.free(y);
            paths.retain(|(hand, _)| hand.pose & below != 0);
        }
        if paths.is_empty() {
            return None;
        }
    }
    let resting = obstacles.free(y) & !obstacles.free(y - 1);
    paths.retain(|(hand, _)| obstacles.list(hand.pose & resting, y).eq([target]));
    paths.into_iter().min_by_key(|(_, path)| path.cost).map(|(_, path)| path.presses)
}
