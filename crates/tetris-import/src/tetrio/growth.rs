//! Amounts that grow as a game goes on.

use crate::Refusal;
use crate::json::Object;

const LARGEST: f64 = 1000.0;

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

/// Gravity that follows the lines cleared, as in Blitz.
#[derive(Clone, Copy)]
pub struct Levels {
    level: u32,
    lines: u32,
    /// The lines in a level, if every level is equally long.
    fixed_length: Option<f64>,
    pace: f64,
    base: f64,
    slope: f64,
}

impl Levels {
    pub fn read(options: &Object) -> Result<Option<Levels>, Refusal> {
        if !options.flag_or("levels", false)? {
            return Ok(None);
        }
        let either =
            |name, older, default| options.amount_or(name, options.amount_or(older, default, 1.0)?, 1.0);
        let fixed_length = options.amount_or("levelstaticspeed", 10.0, LARGEST)?;
        Ok(Some(Levels {
            level: options.amount_or("startinglevel", 1.0, LARGEST)?.max(1.0) as u32,
            lines: 0,
            fixed_length: options.flag_or("levelstatic", false)?.then_some(fixed_length),
            pace: options.amount_or("levelspeed", 1.0, LARGEST)?,
            base: either("levelgbase", "gbase", 0.8)?,
            slope: either("levelgspeed", "gspeed", 0.007)?,
        }))
    }

    pub fn clear(&mut self, lines: u32) {
        self.lines += lines;
        while self.lines >= self.length() {
            self.lines -= self.length();
            self.level += 1;
        }
    }

    fn length(&self) -> u32 {
        self.fixed_length.unwrap_or(f64::from(self.level) * self.pace * 5.0).ceil().max(1.0) as u32
    }

    /// The gravity at this level, in rows a frame.
    pub fn gravity(&self) -> f64 {
        let gained = self.level - 1;
        let seconds_a_row = (self.base - f64::from(gained) * self.slope).max(0.0).powi(gained as i32);
        (1.0 / 60.0 / seconds_a_row).min(LARGEST)
    }
}
