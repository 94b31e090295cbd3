//! The bot as an opponent: its skill and its pace, and how a contest with it stands.

use tetris_bot::Level;
use tetris_core::{MatchRecord, Ms, Player, Replay, Round, Span};

use crate::data::{Plain, Value, plain_struct};
use crate::words::{Message, format, text};

/// The bot's level, counted from 1. It is a skill, and a pace that usually goes with that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotLevel(u32);

impl Plain for BotLevel {
    fn write(&self) -> Value {
        self.0.write()
    }

    fn read(value: &Value) -> Option<BotLevel> {
        u32::read(value).map(BotLevel::from)
    }
}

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
    /// The nearest level that there is.
    fn from(number: u32) -> BotLevel {
        BotLevel(number.clamp(1, BotLevel::HIGHEST))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dials {
    pub skill: BotLevel,
    /// The time from one piece to the next, unless it is that level's own.
    pub pace: Option<Ms>,
}

plain_struct!(Dials { skill: "skill", pace: "pace" });

impl Dials {
    pub const PACE: Span = Span::new(200, 4000, 1000);

    pub fn new(skill: BotLevel, pace: Option<Ms>) -> Dials {
        let pace = pace.map(|pace| pace.clamp(Dials::PACE.min, Dials::PACE.max));
        Dials { skill, pace: pace.filter(|&pace| pace != skill.preset().pace) }
    }

    pub fn level(self) -> Level {
        let mut level = self.skill.preset();
        level.pace = self.pace.unwrap_or(level.pace);
        level
    }
}

/// `1.50 pieces/s`.
pub fn describe_pace(pace: Ms) -> Message {
    text::CHOICE_PACE.with(&[format::hundredths(format::ratio(100_000, pace)).into()])
}

/// How a contest of several rounds against the bot stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    pub bot: BotLevel,
    pub pace: Option<Ms>,
    pub wins_needed: u32,
    /// The player's, then the bot's.
    pub wins: [u32; 2],
    /// A bot has the player's seat too.
    pub is_watched: bool,
    /// The first round's, where that was asked for, so that a restart can go back to it.
    pub seed: Option<u32>,
}

plain_struct!(Standing {
    bot: "bot",
    pace: "pace",
    wins_needed: "winsNeeded",
    wins: "wins",
    is_watched: "isWatched" or false,
    seed: "seed",
});

impl Standing {
    pub fn new(Dials { skill, pace }: Dials, wins_needed: u32) -> Standing {
        Standing { bot: skill, pace, wins_needed, wins: [0; 2], is_watched: false, seed: None }
    }

    pub fn dials(self) -> Dials {
        Dials::new(self.bot, self.pace)
    }

    pub fn afresh(self) -> Standing {
        Standing { wins: [0; 2], ..self }
    }

    pub fn is_decided(self) -> bool {
        self.wins.iter().any(|&wins| wins >= self.wins_needed.max(1))
    }

    /// `2–1`.
    pub fn score(self) -> String {
        format!("{}–{}", self.wins[0], self.wins[1])
    }

    /// The record of the rounds before, with one more. Call it before that round's win is counted.
    pub(crate) fn record(self, before: Option<&MatchRecord>, round: Round) -> Option<MatchRecord> {
        // A contest that was saved with no record has only the results of its earlier rounds.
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

/// All of a contest but the player's own game.
#[derive(Clone, Debug, PartialEq)]
pub struct Contest {
    pub standing: Standing,
    /// The bot's game in the latest round, once that has been set up.
    pub rival: Option<Replay>,
    /// The rounds that are over.
    pub played: Option<MatchRecord>,
}

impl Contest {
    /// One that has not begun.
    pub fn new(standing: Standing) -> Contest {
        Contest { standing, rival: None, played: None }
    }

    pub(crate) fn code_of_played(&self) -> Option<String> {
        self.played.as_ref()?.encode().ok()
    }
}
