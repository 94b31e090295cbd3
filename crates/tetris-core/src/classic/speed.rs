//! The console's clock, and how its levels rise and fall faster.

use crate::Ms;

/// The console shows 60.0988 frames a second, which is `FRAMES` frames in `PER_MS` milliseconds.
const FRAMES: u64 = 600_988;
const PER_MS: u64 = 10_000_000;

/// From this level on, a piece falls a row in every frame. No game starts higher.
pub const FASTEST_LEVEL: u32 = 29;

/// Returns the number of the latest frame that has happened by `time`.
pub fn frame_at(time: Ms) -> u32 {
    (u64::from(time) * FRAMES / PER_MS) as u32
}

pub fn time_of(frame: u32) -> Ms {
    (u64::from(frame) * PER_MS).div_ceil(FRAMES) as Ms
}

pub fn frames_a_row(level: u32) -> u32 {
    match level {
        0..=8 => 48 - 5 * level,
        9 => 6,
        10..=12 => 5,
        13..=15 => 4,
        16..=18 => 3,
        19..FASTEST_LEVEL => 2,
        _ => 1,
    }
}

/// Returns the lines at which a game that began at level `start` first goes up a level.
pub fn transition(start: u32) -> u32 {
    (10 * start + 10).min((10 * start).saturating_sub(50).clamp(100, 200))
}

/// Returns the lines at which such a game reaches the fastest level, unless it began there.
pub fn lines_to_fastest(start: u32) -> Option<u32> {
    Some(transition(start) + 10 * (FASTEST_LEVEL - 1).checked_sub(start)?)
}

pub fn level_after(start: u32, lines: u32) -> u32 {
    start + lines.checked_sub(transition(start)).map_or(0, |beyond| 1 + beyond / 10)
}

/// Returns the number of frames between a lock with the piece's centre at `y` and the next piece.
pub(super) fn entry_delay(y: i32) -> u32 {
    10 + 2 * ((y as u32 + 2) / 4).min(4)
}
