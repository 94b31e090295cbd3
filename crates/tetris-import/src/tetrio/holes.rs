//! Where the holes in garbage come. They are drawn from the game's seed, as the rows rise.

use tetris_core::modern::WIDTH;

use super::random::Random;
use crate::Refusal;
use crate::json::Object;

/// At 19:00 UTC on 6 May 2025, TETR.IO began to draw a new hole for a batch that is cancelled, too.
const REWORKED_AT: u64 = 1_746_558_000_000;

#[derive(Clone, Copy)]
pub struct Messiness {
    /// The chance that the hole moves after a batch.
    between: f64,
    /// The chance that the hole moves before any row.
    within: f64,
    never_repeats: bool,
    /// How many columns at each side never have a hole.
    margin: u8,
    is_reworked: bool,
}

impl Messiness {
    /// `date` is when the game was played, if that is known.
    pub fn read(options: &Object, date: Option<u64>) -> Result<Messiness, Refusal> {
        Ok(Messiness {
            between: options.amount_or("messiness_change", 1.0, f64::MAX)?,
            within: options.amount_or("messiness_inner", 0.0, f64::MAX)?,
            never_repeats: options.flag_or("messiness_nosame", false)?,
            margin: if options.flag_or("messiness_center", false)? { 2 } else { 0 },
            is_reworked: date.is_none_or(|date| date >= REWORKED_AT),
        })
    }
}

pub struct Holes {
    rules: Messiness,
    pub random: Random,
    column: Option<u8>,
    /// Whether the hole has moved to a column that no row has used yet.
    is_fresh: bool,
}

impl Holes {
    pub fn new(rules: Messiness, seed: i64) -> Holes {
        Holes { rules, random: Random::new(seed), column: None, is_fresh: false }
    }

    /// The hole of the latest row, or of the next batch.
    pub fn latest(&self) -> u8 {
        self.column.unwrap_or(0)
    }

    pub fn for_row(&mut self) -> u8 {
        let wanders = self.column.is_none() || self.random.fraction() < self.rules.within;
        if wanders && !(self.is_fresh && self.rules.is_reworked) {
            self.draw();
        }
        self.is_fresh = false;
        self.latest()
    }

    pub fn after_risen_batch(&mut self) {
        if self.random.fraction() < self.rules.between {
            self.draw();
        }
    }

    pub fn after_cancelled_batch(&mut self) {
        if self.rules.is_reworked {
            self.after_risen_batch();
        }
    }

    fn draw(&mut self) {
        let avoided = self.column.filter(|_| self.rules.never_repeats);
        let choices = WIDTH as u8 - 2 * self.rules.margin - u8::from(avoided.is_some());
        let column = self.rules.margin + self.random.below(choices);
        self.column = Some(column + u8::from(avoided.is_some_and(|avoided| column >= avoided)));
        self.is_fresh = true;
    }
}
