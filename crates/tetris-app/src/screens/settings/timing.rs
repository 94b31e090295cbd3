//! The handling values, in milliseconds, in frames and, for soft drop, as a speed.

use tetris_core::{Handling, Ms, Span};
use tetris_play::words::{Message, format, text};

const FRAMES_A_SECOND: u32 = 60;
/// What a speed factor multiplies: 0.02 rows a frame, which is the gravity of a match in TETR.IO.
const MS_A_ROW: f64 = 1000.0 / (0.02 * FRAMES_A_SECOND as f64);

/// One of the numbers of [`Handling`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing(usize);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Ms,
    Frames,
    /// A multiple of gravity. Infinity is instant.
    Factor,
}

impl Unit {
    pub(super) fn to_ms(self, amount: f64) -> f64 {
        let ms = match self {
            Unit::Ms => amount,
            Unit::Frames => amount * 1000.0 / f64::from(FRAMES_A_SECOND),
            Unit::Factor => MS_A_ROW / amount,
        };
        ms.round()
    }
}

fn describe_factor(ms: Ms) -> String {
    if ms == 0 {
        return "∞".into();
    }
    let factor = MS_A_ROW / f64::from(ms);
    // Milliseconds are whole, so the factor that was typed comes back only if it is rounded too.
    if Unit::Factor.to_ms(factor.round()) == f64::from(ms) {
        return (factor.round() as u32).to_string();
    }
    describe_tenths((factor * 10.0).round() as u64)
}

fn describe_tenths(tenths: u64) -> String {
    format!("{}.{}", tenths / 10, tenths % 10)
}

impl Timing {
    pub const DAS: Timing = Timing(0);
    pub const ARR: Timing = Timing(1);
    pub const SOFT_DROP: Timing = Timing(2);
    pub const DCD: Timing = Timing(3);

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

    /// Writes the value in this unit, as its input field shows it.
    pub fn describe(self, handling: Handling, unit: Unit) -> String {
        let ms = handling.timings()[self.0];
        match unit {
            Unit::Ms => ms.to_string(),
            Unit::Frames => describe_tenths(format::ratio((ms * FRAMES_A_SECOND).into(), 100)),
            Unit::Factor => describe_factor(ms),
        }
    }

    /// Converts a typed amount to milliseconds, and checks its range. `amount` is NaN if the text was no number.
    pub(super) fn read(self, amount: f64, unit: Unit) -> Result<Ms, Message> {
        let (ms, span) = (unit.to_ms(amount), self.span());
        if amount >= 0.0 && (span.min.into()..=span.max.into()).contains(&ms) {
            return Ok(ms as Ms);
        }
        if unit == Unit::Factor {
            return Err(text::SETTINGS_FACTOR_RANGE.with([describe_factor(span.max).into()]));
        }
        Err(Message::about(text::SETTINGS_IN_MS.with([self.title()]), span.error(self.name())))
    }

    pub(super) fn set(self, handling: &mut Handling, ms: Ms) {
        let mut timings = handling.timings();
        timings[self.0] = ms;
        *handling = Handling::from_timings(timings, handling.das_cancel);
    }
}
