//! The bot as an opponent: its skill and its pace.

use serde::{Deserialize, Serialize};
use tetris_bot::Level;
use tetris_core::{Ms, Span};

/// The bot's level, counted from 1. It is a skill, and a pace that usually goes with that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u32")]
pub struct BotLevel(u32);

impl BotLevel {
    pub const HIGHEST: u32 = Level::ALL.len() as u32;

    pub fn number(self) -> u32 {
        self.0
    }

    fn preset(self) -> Level {
        Level::ALL[self.0 as usize - 1]
    }
}

impl From<u32> for BotLevel {
    /// Clamps the number to the levels that exist.
    fn from(number: u32) -> BotLevel {
        BotLevel(number.clamp(1, BotLevel::HIGHEST))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotSettings {
    pub skill: BotLevel,
    /// The time from one piece to the next, or `None` for the level's usual pace.
    pub pace: Option<Ms>,
}

impl BotSettings {
    pub const PACE: Span = Span::new(200, 4000, 1000);

    pub fn new(skill: BotLevel, pace: Option<Ms>) -> BotSettings {
        let pace = pace.map(|pace| pace.clamp(BotSettings::PACE.min, BotSettings::PACE.max));
        BotSettings { skill, pace: pace.filter(|&pace| pace != skill.preset().pace) }
    }

    pub fn level(self) -> Level {
        let mut level = self.skill.preset();
        level.pace = self.pace.unwrap_or(level.pace);
        level
    }
}
