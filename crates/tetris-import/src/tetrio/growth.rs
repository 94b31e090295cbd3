//! Amounts that grow as a game goes on.

use crate::Refusal;
use crate::json::Object;

pub const LARGEST: f64 = 1000.0;

/// An amount that rises steadily once some time has passed.
#[derive(Clone, Copy)]
pub struct GrowingAmount {
    pub value: f64,
    pub per_second: f64,
    pub after_frames: f64,
}

impl GrowingAmount {
    /// `names` are the options that give its first value, its rise each second, and the frames before it starts to
    /// rise.
    pub fn read(options: &Object, names: [&'static str; 3], default: f64) -> Result<GrowingAmount, Refusal> {
        Ok(GrowingAmount {
            value: options.amount_or(names[0], default, LARGEST)?,
            per_second: options.amount_or(names[1], 0.0, LARGEST)?,
            after_frames: options.amount_or(names[2], 0.0, f64::MAX)?,
        })
    }

    /// Adds one frame's growth. The value is summed frame by frame as TETR.IO sums it, since the rounding error in that
    /// sum can decide a row.
    pub fn enter(&mut self, frame: u32) {
        if f64::from(frame) > self.after_frames {
            self.value += self.per_second / 60.0;
        }
    }
}
