//! The rules that a room's host chooses.

use serde::{Deserialize, Serialize};
use tetris_core::modern::{Kicks, Scoring};
use tetris_core::{Config, Mode, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameType {
    Versus,
    /// Versus, by League scoring.
    League,
    Sprint,
    Dig,
}

impl GameType {
    pub const ALL: [GameType; 4] = [GameType::Versus, GameType::League, GameType::Sprint, GameType::Dig];

    pub fn mode(self) -> Mode {
        match self {
            GameType::Versus | GameType::League => Mode::Versus,
            GameType::Sprint => Mode::Sprint,
            GameType::Dig => Mode::Dig,
        }
    }

    pub fn config(self, seed: u32, kicks: Kicks) -> Config {
        let scoring = if self == GameType::League { Scoring::LEAGUE } else { Scoring::STANDARD };
        Setup { kicks, scoring, ..Setup::new(self.mode(), seed) }.validate().expect("the defaults are valid")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomRules {
    pub game_type: GameType,
    /// How many rounds a player must win to win the match.
    pub wins: u8,
}

impl RoomRules {
    pub const MAX_WINS: u8 = 10;
}

impl Default for RoomRules {
    fn default() -> RoomRules {
        RoomRules { game_type: GameType::Versus, wins: 2 }
    }
}
