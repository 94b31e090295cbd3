//! How a player moves pieces sideways, and so in which frames they can press.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tetris_core::classic::{CHARGE_AFTER_REPEAT, FULL_CHARGE, frames_a_row};
use tetris_core::{Error, Ms, Span};

/// The frames between two steps of a held direction.
pub(super) const REPEAT: u32 = FULL_CHARGE - CHARGE_AFTER_REPEAT;
/// Someone who holds directions also taps, but only this many times a second.
const SLOW_TAPS: u32 = 6;
/// A piece's first taps keep an exact rate, with some gaps a frame shorter than the rest. No move needs more of them.
const EXACT_TAPS: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hands {
    /// A direction is held from before the piece appears, and moves it as its charge allows.
    Das,
    /// At most so many taps a second. A turn may come with each.
    Taps(u32),
}

impl Hands {
    pub const TAPS: Span = Span::new(8, 30, 12);

    fn taps_a_second(self) -> u32 {
        match self {
            Self::Das => SLOW_TAPS,
            Self::Taps(rate) => rate.clamp(Self::TAPS.min, Self::TAPS.max),
        }
    }

    pub(super) fn least_gap(self) -> Ms {
        1000_u32.div_ceil(self.taps_a_second())
    }

    /// Returns how far a piece falls at this level between two steps sideways, in hundredths of a row.
    pub(crate) fn fall_a_step(self, level: u32) -> u32 {
        let frames = if self == Self::Das { 100 * REPEAT } else { 6000 / self.taps_a_second() };
        frames / frames_a_row(level)
    }
}

impl FromStr for Hands {
    type Err = Error;

    /// Reads `das`, or a number of taps a second with or without `Hz`.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (text, field) = (text.trim().to_ascii_lowercase(), "taps, unless it is das,");
        if text == "das" {
            return Ok(Self::Das);
        }
        let rate = text.trim_end_matches("hz").trim_end().parse().map_err(|_| Self::TAPS.error(field))?;
        Self::TAPS.check(field, rate).map(Self::Taps)
    }
}

impl fmt::Display for Hands {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Das => formatter.write_str("das"),
            Self::Taps(rate) => rate.fmt(formatter),
        }
    }
}

/// When things can happen to one piece. Its frames are counted from 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Timing {
    pub frames_a_row: u32,
    pub first_drop: u32,
    pub first_tap: u32,
    /// The frame in which a direction that is held first moves the piece, if one can be held.
    pub first_repeat: Option<u32>,
    gap: u32,
    /// Bit n is set if a tap in frame n can be followed a frame sooner.
    short_gaps: u64,
}

impl Timing {
    /// The timing of a piece that has just appeared. `charge` is `None` if no direction could be held before that.
    pub fn new(hands: Hands, level: u32, charge: Option<u32>) -> Self {
        let (rate, frames_a_row) = (hands.taps_a_second(), frames_a_row(level));
        let (gap, frame_of) = (60_u32.div_ceil(rate), |tap: u32| 1 + (60 * tap).div_ceil(rate));
        let is_short = |&tap: &u32| frame_of(tap + 1) - frame_of(tap) < gap;
        let first_repeat =
            charge.filter(|_| hands == Hands::Das).map(|charge| FULL_CHARGE.saturating_sub(charge).max(1));
        Self {
            frames_a_row,
            first_drop: frames_a_row,
            first_tap: 1,
            first_repeat,
            gap,
            short_gaps: (0..EXACT_TAPS).filter(is_short).fold(0, |frames, tap| frames | 1 << frame_of(tap)),
        }
    }

    /// Returns the first frame that can have a tap, after one in `frame`.
    #[inline(always)]
    pub fn next_tap(&self, frame: u32) -> u32 {
        frame + self.gap - (self.short_gaps.unbounded_shr(frame) & 1) as u32
    }

    #[inline(always)]
    pub fn repeats_in(&self, frame: u32) -> bool {
        self.first_repeat.is_some_and(|first| frame >= first && (frame - first).is_multiple_of(REPEAT))
    }
}
