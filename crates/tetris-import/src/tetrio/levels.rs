//! TETR.IO's points, and the levels that multiply them and set the gravity, as in Blitz.

use tetris_core::Setup;
use tetris_core::modern::PointTable;

use super::growth::LARGEST;
use crate::Refusal;
use crate::json::Object;

const CLEARS: [[u16; 5]; 3] =
    [[0, 100, 300, 500, 800], [100, 200, 400, 800, 1600], [400, 800, 1200, 1600, 2600]];
const PERFECT: u16 = 3500;
/// The lines that the longest game can clear, with four cells to a piece and ten to a line.
const MOST_LINES: u32 = Setup::MAX_QUEUE as u32 * 4 / 10;

pub fn point_table(options: &Object, levels: Option<Levels>) -> Result<PointTable, Refusal> {
    let perfect = if options.flag_or("allclears", true)? { PERFECT } else { 0 };
    Ok(PointTable { clears: CLEARS, perfect, levels: levels.map(Levels::lengths).unwrap_or_default() })
}

#[derive(Clone, Copy)]
pub struct Levels {
    first: u32,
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
            first: options.amount_or("startinglevel", 1.0, LARGEST)? as u32,
            fixed_length: options.flag_or("levelstatic", false)?.then_some(fixed_length),
            pace: options.amount_or("levelspeed", 1.0, LARGEST)?,
            base: either("levelgbase", "gbase", 0.8)?,
            slope: either("levelgspeed", "gspeed", 0.007)?,
        }))
    }

    /// The lines in each level that a game could pass. Those below the first level take none.
    fn lengths(self) -> Vec<u16> {
        let length = |level: u32| match level < self.first {
            true => 0,
            false => self.fixed_length.unwrap_or(f64::from(level) * self.pace * 5.0).ceil().max(1.0) as u16,
        };
        let mut lines = 0;
        let can_be_passed = |&length: &u16| {
            lines += u32::from(length);
            lines <= MOST_LINES
        };
        (1..=PointTable::MAX_LEVELS as u32).map(length).take_while(can_be_passed).collect()
    }

    /// The gravity at a level, in rows a frame.
    pub fn gravity(self, level: u32) -> f64 {
        let gained = level - 1;
        let seconds_a_row = (self.base - f64::from(gained) * self.slope).max(0.0).powi(gained as i32);
        (1.0 / 60.0 / seconds_a_row).min(LARGEST)
    }
}
