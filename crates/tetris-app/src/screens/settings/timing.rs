//! The handling values, in milliseconds and in frames.

use tetris_core::{Handling, Ms, Span};

use crate::words::{Message, format, text};

const FRAMES_A_SECOND: u32 = 60;

/// One of the numbers of [`Handling`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Ms,
    Frames,
}

impl Timing {
    pub fn all() -> impl Iterator<Item = Timing> {
        (0..Handling::TIMINGS.len()).map(Timing)
    }

    pub fn name(self) -> &'static str {
        Handling::TIMINGS[self.0].0
    }

    pub fn span(self) -> Span {
        Handling::TIMINGS[self.0].1
    }

    pub fn title(self) -> Message {
        text::SETTINGS_GROUP.get(self.name())
    }

    pub fn explanation(self) -> Message {
        text::ABOUT_GROUP.get(self.name())
    }

    /// As a field shows it.
    pub fn describe(self, handling: Handling, unit: Unit) -> String {
        let ms = handling.timings()[self.0];
        let tenths = format::ratio((ms * FRAMES_A_SECOND).into(), 100);
        match unit {
            Unit::Ms => ms.to_string(),
            Unit::Frames => format!("{}.{}", tenths / 10, tenths % 10),
        }
    }

    /// The milliseconds for an amount that was typed, which is NaN if it is no number.
    pub(super) fn read(self, amount: f64, unit: Unit) -> Result<Ms, Message> {
        let ms = match unit {
            Unit::Ms => amount.round(),
            Unit::Frames => (amount * 1000.0 / f64::from(FRAMES_A_SECOND)).round(),
        };
        let span = self.span();
        if amount >= 0.0 && (span.min.into()..=span.max.into()).contains(&ms) {
            return Ok(ms as Ms);
        }
        Err(Message::about(text::SETTINGS_IN_MS.with(&[self.title()]), span.error(self.name())))
    }

    pub(super) fn set(self, handling: &mut Handling, ms: Ms) {
        let mut timings = handling.timings();
        timings[self.0] = ms;
        *handling = Handling::from_timings(timings, handling.das_cancel);
    }
}
