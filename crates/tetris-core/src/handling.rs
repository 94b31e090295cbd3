//! How a player wants held keys to repeat.

use serde::{Deserialize, Serialize};

use crate::{Error, Ms, Span};

/// The player's repeat timings, in milliseconds. They are `u16` to keep [`Event`](crate::Event) small, since every
/// event of a replay must have room for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Handling {
    /// Delayed auto shift: the time from a sideways press to its first repeat.
    pub das: u16,
    /// Auto repeat rate: the time between sideways repeats. At 0 the piece slides all the way.
    pub arr: u16,
    /// The time for one row of soft drop. At 0 the piece drops all the way.
    pub soft_drop: u16,
    /// DAS cut delay: how long repeats wait after a turn or a new piece.
    pub dcd: u16,
    /// How long a hard drop is ignored after a piece locked by itself.
    pub drop_guard: u16,
    /// Whether a direction must charge again once the opposite one is released.
    pub das_cancel: bool,
}

impl Handling {
    /// The name and range of each value of [`Handling::timings`].
    pub const TIMINGS: [(&str, Span); 5] = [
        ("das", Span::new(1, 1000, 167)),
        ("arr", Span::new(0, 500, 33)),
        ("softDrop", Span::new(0, 500, 25)),
        ("dcd", Span::new(0, 500, 0)),
        ("dropGuard", Span::new(0, 500, 100)),
    ];

    pub fn from_timings(timings: [Ms; 5], das_cancel: bool) -> Handling {
        let [das, arr, soft_drop, dcd, drop_guard] = timings.map(|ms| ms.try_into().unwrap_or(u16::MAX));
        Handling { das, arr, soft_drop, dcd, drop_guard, das_cancel }
    }

    pub fn timings(self) -> [Ms; 5] {
        [self.das, self.arr, self.soft_drop, self.dcd, self.drop_guard].map(Ms::from)
    }

    pub fn check(self) -> Result<Handling, Error> {
        for ((name, span), value) in Handling::TIMINGS.into_iter().zip(self.timings()) {
            span.check(name, value).map_err(|_| span.error(&format!("handling.{name}")))?;
        }
        Ok(self)
    }
}

impl Default for Handling {
    fn default() -> Handling {
        Handling::from_timings(Handling::TIMINGS.map(|(_, span)| span.default), false)
    }
}
