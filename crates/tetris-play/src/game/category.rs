//! Which games can be compared with each other.

use serde::{Deserialize, Serialize};
use tetris_core::modern::Scoring;
use tetris_core::{Config, Departure, Goal, Mode, Ms};

use crate::words::{Message, format, text};

/// What games must share to be compared: the mode and its options.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Category {
    pub mode: Mode,
    pub goal: Option<u32>,
    /// The starting level, unless it is the mode's usual one.
    pub level: Option<u32>,
    pub size: Option<(u32, u32)>,
    /// The bot's level, counted from 1.
    pub bot: Option<u32>,
    /// The bot's pace, unless it is the usual pace of its level.
    pub pace: Option<Ms>,
    /// It is `None` for the standard scoring, and false for an imported game's own.
    pub league: Option<bool>,
    pub rate: Option<u32>,
    pub people: Option<bool>,
}

impl Category {
    /// Returns the category of a mode with no option but its goal.
    pub const fn plain(mode: Mode, goal: u32) -> Category {
        Category {
            mode,
            goal: Some(goal),
            level: None,
            size: None,
            bot: None,
            pace: None,
            league: None,
            rate: None,
            people: None,
        }
    }

    pub fn of(config: &Config) -> Category {
        let setup = config.setup();
        let level = config.departures().into_iter().find_map(|departure| match departure {
            Departure::Level(level) => Some(level),
            _ => None,
        });
        let (mode, goal, size) = (setup.mode, setup.goal, setup.width.zip(setup.height));
        let league = (setup.scoring != Scoring::STANDARD).then_some(setup.scoring == Scoring::LEAGUE);
        Category { mode, goal, level, size, bot: None, pace: None, league, rate: setup.rate, people: None }
    }

    /// Whether the result is a time rather than a score.
    pub fn is_race(self) -> bool {
        matches!(self.mode, Mode::Sprint | Mode::Dig)
    }

    pub fn title(self) -> Message {
        let parts = [
            Some(self.solo_title()),
            self.league
                .map(|is_league| if is_league { text::CHOICE_LEAGUE } else { text::CHOICE_IMPORTED }.into()),
            self.bot.map(|level| text::CHOICE_BOT.with([Message::number(level)])),
            self.pace.map(describe_pace),
            self.people.map(|_| text::ONLINE_AGAINST_PEOPLE.into()),
        ];
        Message::Joined(" · ", parts.into_iter().flatten().collect())
    }

    /// The title, without what only a game against others has.
    pub fn solo_title(self) -> Message {
        let parts = [
            Some(self.mode.into()),
            self.goal.map(|goal| describe_goal(self.mode, goal)),
            self.level.map(|level| text::CHOICE_LEVEL.with([Message::number(level)])),
            self.size.map(|(width, height)| format!("{width} × {height}").into()),
            self.rate.map(|rate| text::CHOICE_RATE.with([Message::number(rate)])),
        ];
        Message::Joined(" · ", parts.into_iter().flatten().collect())
    }
}

pub fn describe_goal(mode: Mode, goal: u32) -> Message {
    let text = match (mode.goal(), goal) {
        (_, 0) => text::GOAL_ENDLESS,
        (Some(Goal::Time), _) => return format::seconds(goal).into(),

        (Some(Goal::GreyRows), _) => text::GOAL_ROWS,

        _ => text::GOAL_LINES,
    };
    text.with([Message::number(goal)])
}

/// Describes a pace, given in ms a piece, as in `1.50 pieces/s`.
pub fn describe_pace(pace: Ms) -> Message {
    text::CHOICE_PACE.with([format::hundredths(format::ratio(100_000, pace))])
}
