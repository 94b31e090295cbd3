//! A series of several rounds against the bot, and how it stands.

use serde::{Deserialize, Serialize};
use tetris_core::{MatchRecord, Ms, Player, Replay, Round};

use crate::engine::{BotLevel, BotSettings};

/// How a series of several rounds against the bot stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    pub bot: BotLevel,
    pub pace: Option<Ms>,
    pub wins_needed: u32,
    /// The player's wins, then the bot's.
    pub wins: [u32; 2],
    /// Whether a bot has the player's seat too.
    #[serde(default)]
    pub is_watched: bool,
    /// The first round's seed, if one was asked for, so that a restart can go back to it.
    pub seed: Option<u32>,
}

impl Standing {
    pub fn new(BotSettings { skill, pace }: BotSettings, wins_needed: u32) -> Standing {
        Standing { bot: skill, pace, wins_needed, wins: [0; 2], is_watched: false, seed: None }
    }

    pub fn bot_settings(self) -> BotSettings {
        BotSettings::new(self.bot, self.pace)
    }

    pub fn afresh(self) -> Standing {
        Standing { wins: [0; 2], ..self }
    }

    pub fn is_decided(self) -> bool {
        self.wins.iter().any(|&wins| wins >= self.wins_needed.max(1))
    }

    /// Returns the score, such as `2–1`.
    pub fn score(self) -> String {
        format!("{}–{}", self.wins[0], self.wins[1])
    }

    /// Returns the record `before` with `round` added. Call it before that round's win is counted.
    pub(crate) fn record(self, before: Option<&MatchRecord>, round: Round) -> Option<MatchRecord> {
        // A series that was saved with no record has only the results of its earlier rounds.
        let results = (0..2).flat_map(|seat| {
            std::iter::repeat_n(Round::new(Vec::new(), Some(seat)), self.wins[seat].min(99) as usize)
        });
        let mut rounds = before.map_or_else(|| results.collect(), |before| before.rounds().to_vec());
        rounds.push(round);
        let bot = Player::bot(self.bot.number());
        MatchRecord::new(vec![if self.is_watched { bot.clone() } else { Player::default() }, bot], rounds)
            .ok()
    }
}

/// Everything about a series except the player's own game.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub standing: Standing,
    /// The bot's game in the latest round, once that has been set up.
    pub rival: Option<Replay>,
    /// The rounds that are over.
    pub played: Option<MatchRecord>,
}

impl Series {
    /// Returns a series that has not begun.
    pub fn new(standing: Standing) -> Series {
        Series { standing, rival: None, played: None }
    }

    pub(crate) fn code_of_played(&self) -> Option<String> {
        self.played.as_ref()?.encode().ok()
    }
}
