//! The flags that every command with a bot in it shares.

use std::{thread, time::Duration};

use tetris_core::{Config, Error, Mode, Ms, Setup, modern::Scoring};

/// The game time from one lock to the next.
pub const MS_A_MOVE: Ms = 400;

#[derive(clap::Args)]
pub struct Conditions {
    /// The real time that a bot thinks for each move
    #[arg(long, value_name = "MS", default_value_t = 50, value_parser = clap::value_parser!(u64).range(0..=60_000))]
    pub think: u64,
    /// How long a bot may take to answer before it forfeits (five times as long, as it starts)
    #[arg(long, value_name = "MS", default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..=600_000))]
    pub grace: u64,
    /// The first game's seed; each game after it takes the next
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u32,
    /// The rules of spins and attack: standard or league
    #[arg(long, default_value = "standard", value_parser = Scoring::parse)]
    pub scoring: Scoring,
}

impl Conditions {
    pub fn config(&self, game: u32) -> Config {
        self.config_in(Mode::Versus, game).expect("the defaults are valid")
    }

    pub fn config_in(&self, mode: Mode, game: u32) -> Result<Config, Error> {
        Setup { scoring: self.scoring, ..Setup::new(mode, self.seed.wrapping_add(game)) }.validate()
    }

    pub fn let_think(&self) {
        thread::sleep(Duration::from_millis(self.think));
    }
}
