//! The rules that a room's host chooses.

use serde::{Deserialize, Serialize};
use tetris_core::modern::{Kicks, Scoring};
use tetris_core::{Config, Mode, Param, RuleSet, Setup, Terms};

use crate::contest::Contest;

/// The database keeps a game as its position in this list, so add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum GameType {
    Versus,
    /// Versus, by League scoring.
    League,
    Sprint,
    Dig,
    Ultra,
    Marathon,
    Classic,
    Original,
}

impl GameType {
    pub const ALL: [GameType; 8] = {
        use GameType::*;
        [Versus, League, Sprint, Dig, Ultra, Marathon, Classic, Original]
    };

    pub fn mode(self) -> Mode {
        match self {
            GameType::Versus | GameType::League => Mode::Versus,
            GameType::Sprint => Mode::Sprint,
            GameType::Dig => Mode::Dig,
            GameType::Ultra => Mode::Ultra,
            GameType::Marathon => Mode::Marathon,
            GameType::Classic => Mode::Classic,
            GameType::Original => Mode::Original,
        }
    }

    pub fn name(self) -> &'static str {
        if self == GameType::League { "league" } else { self.mode().name() }
    }

    pub fn contest(self) -> Contest {
        Contest::of(self.mode())
    }

    /// Bots know only the modern rules.
    pub fn suits_bots(self) -> bool {
        self.mode().rule_set() == RuleSet::Modern
    }
}

/// How a room's seats make sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Format {
    FreeForAll,
    /// Two play at a time, and the loser goes to the back of the queue.
    WinnerStays,
    Teams(u8),
}

impl Format {
    /// The database keeps a format as its position in this list, so add new ones at the end.
    pub const ALL: [Format; 5] =
        [Format::FreeForAll, Format::WinnerStays, Format::Teams(2), Format::Teams(3), Format::Teams(4)];

    pub fn teams(self) -> u8 {
        if let Format::Teams(count) = self { count } else { 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RoomRules {
    pub game_type: GameType,
    /// How many rounds a side must win to win the match.
    pub wins: u8,
    /// The starting level, in a game that has levels. With `None` it is the game's usual one.
    pub level: Option<u8>,
    pub format: Format,
}

impl RoomRules {
    pub const MAX_WINS: u8 = 10;

    pub const fn new(game_type: GameType, wins: u8) -> RoomRules {
        RoomRules { game_type, wins, level: None, format: Format::FreeForAll }
    }

    pub fn is_valid(self) -> bool {
        let levels = self.game_type.mode().span(Param::Level);
        let is_level = |level: u8| levels.is_some_and(|span| (span.min..=span.max).contains(&level.into()));
        (1..=RoomRules::MAX_WINS).contains(&self.wins)
            && self.level.is_none_or(is_level)
            && Format::ALL.contains(&self.format)
    }

    /// Sets up one seat's game, in which a handicap makes a race longer. The rules must be valid.
    pub fn config(self, seed: u32, kicks: Kicks, terms: Terms) -> Config {
        let mode = self.game_type.mode();
        let scoring = if self.game_type == GameType::League { Scoring::LEAGUE } else { Scoring::STANDARD };
        let race = mode.span(Param::Goal).filter(|_| self.game_type.contest() == Contest::Race);
        let (level, goal) = (
            self.level.map(u32::from),
            race.map(|goal| (goal.default * 100 + terms.share() / 2) / terms.share()),
        );
        Setup { kicks, scoring, level, goal, ..Setup::new(mode, seed) }
            .validate()
            .expect("the rules are valid")
    }
}

impl Default for RoomRules {
    fn default() -> RoomRules {
        RoomRules::new(GameType::Versus, 2)
    }
}
