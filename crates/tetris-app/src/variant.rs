//! The options that a player, an address or a host page can choose for a game.

use tetris_core::modern::Scoring;
use tetris_core::{Config, Error, Options};

/// The starter module has no rules for these, so it only carries them to the full one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Variant {
    pub is_league: bool,
    pub streak: u32,
    pub rate: Option<u32>,
}

impl Variant {
    /// Another game's scoring counts as League.
    pub fn of(config: &Config) -> Variant {
        let Options { scoring, streak, rate, .. } = config.options();
        Variant { is_league: *scoring != Scoring::STANDARD, streak: *streak, rate: *rate }
    }

    /// From the name of a scoring.
    pub fn means_league(name: &str) -> Result<bool, Error> {
        Ok(Scoring::parse(name)?.surge.is_some())
    }

    pub fn options(self) -> Options {
        let mut options = Options::default();
        options.scoring = if self.is_league { Scoring::LEAGUE } else { Scoring::STANDARD };
        (options.streak, options.rate) = (self.streak, self.rate);
        options
    }
}
