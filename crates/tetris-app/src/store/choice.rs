//! The options of a mode.

use tetris_core::{Mode, Param, Setup, Span};
use tetris_play::settings::Settings;

use crate::engine::{BotLevel, BotSettings};

/// A number that the player can choose for a mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Level,
    Goal,
    Width,
    Height,
    /// Dig's rows a minute, or 0 to have them topped up.
    Rate,
    /// The bot's level, which sets both `Skill` and `Pace`.
    Bot,
    /// The bot's skill alone. It is stored as the level, with the pace left as it was.
    Skill,
    /// The bot's time from one piece to the next in ms, or 0 for its level's usual pace.
    Pace,
    /// The scoring system: 0 for Standard, 1 for League.
    Scoring,
    Wins,
}

impl Choice {
    pub const ALL: [Choice; 10] = {
        use Choice::*;
        [Level, Goal, Width, Height, Rate, Bot, Skill, Pace, Scoring, Wins]
    };

    pub fn name(self) -> &'static str {
        match self {
            Choice::Level => "level",
            Choice::Goal => "goal",
            Choice::Width => "width",
            Choice::Height => "height",
            Choice::Rate => "rate",
            Choice::Bot => "bot",
            Choice::Skill => "skill",
            Choice::Pace => "pace",
            Choice::Scoring => "scoring",
            Choice::Wins => "wins",
        }
    }

    /// Returns the choice's range and default, or `None` if the mode has no such choice.
    pub fn span(self, mode: Mode) -> Option<Span> {
        match self {
            Choice::Level => mode.span(Param::Level),
            Choice::Goal => mode.span(Param::Goal),
            Choice::Width => mode.span(Param::Width),
            Choice::Height => mode.span(Param::Height),
            Choice::Rate => (mode == Mode::Dig).then_some(Span::new(0, Setup::RATE.max, 0)),
            Choice::Bot | Choice::Skill => {
                (mode == Mode::Versus).then_some(Span::new(1, BotLevel::HIGHEST, 3))
            }
            Choice::Pace => (mode == Mode::Versus).then_some(Span::new(0, BotSettings::PACE.max, 0)),
            Choice::Scoring => mode.uses(Param::Scoring).then_some(Span::new(0, 1, 0)),
            Choice::Wins => (mode == Mode::Versus).then_some(Span::new(1, 99, 2)),
        }
    }

    /// What the player last chose, if that is still legal, or else the default.
    pub fn get(self, settings: &Settings, mode: Mode) -> Option<u32> {
        let (span, own) = (self.span(mode)?, settings.choices.get(&self.key(mode)).copied());
        Some(own.filter(|value| (span.min..=span.max).contains(value)).unwrap_or(span.default))
    }

    pub(crate) fn set(self, settings: &mut Settings, mode: Mode, value: u32) {
        settings.choices.insert(self.key(mode), value);
    }

    fn key(self, mode: Mode) -> String {
        format!("{}.{}", mode.name(), self.name())
    }
}
