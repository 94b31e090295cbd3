//! Charts as data: where each tick, dot and line goes, and what is read out at each point.

mod axis;
pub mod chances;
pub mod game;
pub mod progress;

use tetris_play::words::{Message, Text, text};

pub use self::axis::{Axis, Unit};

/// A chart's coordinates run from 0 to this, rightward and upward.
pub const FULL: u32 = 1000;
/// With no more readings than this, a finger or an arrow key can still reach each one.
const MOST_READINGS: usize = 100;

pub type Place = (u32, u32);

pub struct Chart {
    /// What is measured, with its unit.
    pub title: Message,
    pub better: Option<Better>,
    pub x: Vec<Tick>,
    pub y: Vec<Tick>,
    pub lines: Vec<(Trace, Vec<Place>)>,
    /// The points that can be read out, evenly spaced from side to side.
    pub readings: Vec<Reading>,
    /// What the dots at the readings stand for, if they have dots.
    pub dots: Option<Text>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Better {
    Higher,
    Lower,
}

impl Better {
    pub fn words(self) -> Text {
        match self {
            Better::Higher => text::CHART_HIGHER,
            Better::Lower => text::CHART_LOWER,
        }
    }

    fn of(self, one: u64, other: u64) -> u64 {
        if self == Better::Higher { one.max(other) } else { one.min(other) }
    }
}

/// The quantity that a line shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trace {
    Pace,
    Height,
    Best,
    Average,
}

pub struct Tick {
    pub at: u32,
    pub lines: Vec<Message>,
}

pub struct Reading {
    pub at: Place,
    pub value: Message,
    pub when: Message,
}

/// Returns the position of one of `count` evenly spaced things. A lone one is in the middle.
fn spread(index: usize, count: usize) -> u32 {
    (index * FULL as usize).checked_div(count - 1).map_or(FULL / 2, |at| at as u32)
}

/// Returns the mean, or 0 if there are no values.
pub(crate) fn mean(values: &[u64]) -> u64 {
    let sum: u128 = values.iter().copied().map(u128::from).sum();
    sum.checked_div(values.len() as u128).unwrap_or(0) as u64
}
