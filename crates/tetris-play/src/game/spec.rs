//! A game to begin, go on with or look at, and the conditions on which it is played.

use serde::{Deserialize, Serialize};
use tetris_core::{Config, Day, Error, Mode, Replay, Setup};

use super::Category;
use crate::settings::Settings;
use crate::settings::address::Address;
use crate::words::{Message, text};

#[derive(Clone, Debug, PartialEq)]
pub struct GameSpec {
    pub replay: Replay,
    pub conditions: Conditions,
    /// The saved game that this one continues.
    pub origin: Option<Origin>,
    /// The past game that this one is raced against.
    pub raced: Option<Box<Replay>>,
}

/// A saved game's name in storage, and its id and effort as they were when it was opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    pub name: String,
    pub id: u32,
    pub effort: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Conditions {
    /// Whether the game can set a record.
    pub ranked: bool,
    /// Whether the seed was asked for, so that a restart keeps it.
    pub keeps_seed: bool,
    /// Whether the handling and kicks were asked for, so that neither a restart nor the player's settings change them.
    pub keeps_handling: bool,
    pub skips_countdown: bool,
    /// How many of the game's pieces were placed by someone else, before the player took over.
    pub borrowed: u32,
    /// In Practice, this is how many letters of the queue the player chose.
    pub chosen: u32,
    /// The day whose challenge this game is, however late the game ends.
    pub daily: Option<Day>,
}

impl Conditions {
    pub fn title(self, category: Category) -> Message {
        let daily = self.daily.map(|_| text::PAGE_DAILY.into());
        Message::Joined(" · ", daily.into_iter().chain([category.title()]).collect())
    }
}

impl GameSpec {
    /// Describes a game that has not begun. It is ranked unless it has a head start.
    pub fn new(config: Config, conditions: Conditions) -> GameSpec {
        let ranked = !config.departures().into_iter().any(|departure| departure.is_head_start());
        GameSpec::resumed(Replay::new(config), Conditions { ranked, borrowed: 0, chosen: 0, ..conditions })
    }

    /// Describes a game that goes on from the end of a replay.
    pub fn resumed(replay: Replay, conditions: Conditions) -> GameSpec {
        GameSpec { replay, conditions, origin: None, raced: None }
    }

    /// Describes someone's past game, which sets no record whatever is done with it.
    pub fn past(replay: Replay) -> GameSpec {
        GameSpec::resumed(replay, Conditions { keeps_seed: true, ..Conditions::default() })
    }

    /// Describes the same kind of game again, with this seed. It takes the player's handling and kicks, unless the
    /// conditions keep the game's own.
    pub fn again(config: &Config, conditions: Conditions, settings: &Settings, seed: u32) -> GameSpec {
        let old = config.setup();
        let mut setup = Setup { seed, held: None, transcript: None, ..old.clone() };
        if !conditions.keeps_handling {
            (setup.handling, setup.kicks) = (settings.handling, settings.kicks);
        }
        // An imported game's pieces, board and points are kept only with its own seed.
        if old.transcript.is_some() && seed != old.seed {
            (setup.queue, setup.board, setup.points) = (String::new(), Vec::new(), None);
        }
        GameSpec::new(setup.validate().unwrap_or_else(|_| config.clone()), conditions)
    }

    /// Describes the new game that the address asks for, starting from the player's own setup for its mode.
    pub fn from_address(address: &Address, own: Setup) -> Result<GameSpec, Error> {
        let conditions = Conditions {
            keeps_seed: address.sets_seed(own.mode),
            skips_countdown: address.autostarts(),
            ..Conditions::default()
        };
        Ok(GameSpec::new(address.apply_to(own)?, conditions))
    }

    pub fn config(&self) -> &Config {
        self.replay.config()
    }

    pub fn mode(&self) -> Mode {
        self.config().mode()
    }

    /// The seed that a restart keeps, if it keeps one.
    pub fn kept_seed(&self) -> Option<u32> {
        self.conditions.keeps_seed.then_some(self.config().setup().seed)
    }

    /// Returns the usual `beats`, or 0 for a new game that skips its countdown.
    pub fn countdown(&self, beats: u32) -> u32 {
        if self.conditions.skips_countdown && self.replay.end() == 0 { 0 } else { beats }
    }
}
