//! Sets up new games with the options that the player has chosen.

use tetris_core::modern::Scoring;
use tetris_core::{Config, Mode, Setup};
use tetris_play::game::{Conditions, GameSpec};

use super::state::Context;
use crate::engine::BotSettings;
use crate::store::choice::Choice;
use crate::store::series::{Series, Standing};

impl Context {
    /// A mode's usual game, with a fresh seed and the player's handling and kicks.
    pub(crate) fn setup(&self, mode: Mode) -> Setup {
        self.settings.setup(mode, self.device.random())
    }

    /// Like [`Self::setup`], but with the options that the player last chose for the mode.
    pub(crate) fn chosen_setup(&self, mode: Mode) -> Setup {
        let chosen = |choice: Choice| choice.get(&self.settings, mode);
        Setup {
            level: chosen(Choice::Level),
            goal: chosen(Choice::Goal),
            width: chosen(Choice::Width),
            height: chosen(Choice::Height),
            scoring: if chosen(Choice::Scoring) == Some(1) { Scoring::LEAGUE } else { Scoring::STANDARD },
            rate: chosen(Choice::Rate).filter(|&rate| rate > 0),
            ..self.setup(mode)
        }
    }

    pub(crate) fn chosen_bot(&self) -> BotSettings {
        let chosen = |choice: Choice| choice.get(&self.settings, Mode::Versus).unwrap_or_default();
        BotSettings::new(chosen(Choice::Bot).into(), Some(chosen(Choice::Pace)).filter(|&pace| pace > 0))
    }

    /// The series that a new game of the mode is part of, if it has an opponent.
    pub(crate) fn chosen_series(&self, mode: Mode) -> Option<Series> {
        Some(Series::new(Standing::new(self.chosen_bot(), Choice::Wins.get(&self.settings, mode)?)))
    }

    /// Returns a new game of the same kind as `config`, with `seed` or else a fresh seed.
    pub(crate) fn again(&self, config: &Config, conditions: Conditions, seed: Option<u32>) -> GameSpec {
        GameSpec::again(config, conditions, &self.settings, seed.unwrap_or(self.device.random()))
    }
}
