//! One finished game.

use serde::{Deserialize, Serialize};
use tetris_core::{Goal, Mode, Ms, Phase, Replay, State};
use tetris_play::game::{Category, Conditions, figures};
use tetris_play::sound::Sound;
use tetris_play::words::{Message, format, text};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// When the game ended, in ms since 1970.
    pub at: u64,
    pub mode: Mode,
    goal: Option<u32>,
    level: Option<u32>,
    width: Option<u32>,
    height: Option<u32>,
    pub bot: Option<u32>,
    pace: Option<Ms>,
    league: Option<bool>,
    rate: Option<u32>,
    /// Whether the game was a round in a room.
    people: Option<bool>,
    /// Whether the game could set a record.
    pub ranked: bool,
    /// Whether the game reached its goal, or won its round.
    pub done: bool,
    /// Whether the round was won by neither side.
    pub drawn: Option<bool>,
    /// How many of its pieces were placed by someone else, before the player took over.
    pub borrowed: Option<u32>,
    pub score: u64,
    pub lines: u32,
    /// The grey rows that were cleared, in a game of Dig that was not finished.
    dug: Option<u32>,
    pub pieces: u32,
    pub time: Ms,
    /// The encoded replay, which is decoded only when it is needed.
    pub replay: Option<String>,
}

impl Record {
    pub fn new(state: &State, conditions: Conditions, at: u64) -> Record {
        let Category { mode, goal, level, size, bot, pace, league, rate, people } =
            Category::of(state.config());
        Record {
            at,
            mode,
            goal,
            level,
            width: size.map(|(width, _)| width),
            height: size.map(|(_, height)| height),
            bot,
            pace,
            league,
            rate,
            people,
            ranked: conditions.ranked,
            drawn: None,
            borrowed: (conditions.borrowed > 0).then_some(conditions.borrowed),
            done: state.phase() == Phase::Done,
            score: state.score(),
            lines: state.lines(),
            dug: figures::rows_dug(state).filter(|_| state.phase() != Phase::Done),
            pieces: state.pieces(),
            time: state.time(),
            replay: None,
        }
    }

    pub fn against(self, level: u32, pace: Option<Ms>) -> Record {
        Record { bot: Some(level), pace, ..self }
    }

    /// `has_won` is `None` for a draw.
    pub fn against_people(self, has_won: Option<bool>) -> Record {
        Record {
            people: Some(true),
            done: has_won == Some(true),
            drawn: has_won.is_none().then_some(true),
            ..self
        }
    }

    /// Whether the game was a round against the bot or against people.
    pub fn is_round(&self) -> bool {
        self.bot.is_some() || self.people.is_some()
    }

    pub fn with_replay(self, replay: &Replay) -> Record {
        Record { replay: replay.encode().ok(), ..self }
    }

    pub fn category(&self) -> Category {
        let Record { mode, goal, level, width, height, bot, pace, league, rate, people, .. } = *self;
        Category { mode, goal, level, size: width.zip(height), bot, pace, league, rate, people }
    }

    /// Returns a race's time or another game's score, or `None` for a race that was not finished.
    pub fn result(&self) -> Option<u64> {
        if self.category().is_race() { self.done.then_some(self.time.into()) } else { Some(self.score) }
    }

    pub fn describe_result(&self) -> Message {
        match self.result() {
            _ if self.drawn == Some(true) => text::VERSUS_DRAWN.into(),
            _ if self.is_round() => if self.done { text::VERSUS_WON } else { text::VERSUS_LOST }.into(),
            Some(_) if self.category().is_race() => format::time(self.time).into(),
            Some(score) => format::count(score),
            None => text::RESULT_UNFINISHED.into(),
        }
    }

    pub fn describe_as_best(&self) -> Message {
        text::MENU_BEST.with([self.describe_result()])
    }

    /// The sound that ends a solo game.
    pub fn sound(&self, is_celebrated: bool) -> Sound {
        if is_celebrated || self.done { Sound::Win } else { Sound::Loss }
    }

    /// Returns how far the game got toward a goal in lines or grey rows.
    pub fn progress(&self) -> Option<u32> {
        match self.mode.goal()? {
            Goal::Lines => Some(self.lines),
            Goal::GreyRows if self.done => self.goal,
            Goal::GreyRows => self.dug,
            Goal::Time => None,
        }
    }

    /// Says how far the game got, if it fell short of its goal.
    pub fn shortfall(&self) -> Option<Message> {
        let goal = self.goal.filter(|&goal| goal > 0 && !self.done)?;
        let words = if self.dug.is_some() { text::RESULT_SHORTFALL_ROWS } else { text::RESULT_SHORTFALL };
        Some(words.with([self.progress()?, goal].map(Message::number)))
    }

    /// Returns a key that is equal for two copies of one game.
    pub fn identity(&self) -> (u64, usize, Ms) {
        (self.at, self.mode as usize, self.time)
    }

    pub fn is_same_game(&self, other: &Record) -> bool {
        self.identity() == other.identity()
    }

    /// Whether this is the same game as `other`, and has a replay.
    pub fn restores(&self, other: &Record) -> bool {
        self.is_same_game(other) && self.replay.is_some()
    }

    pub fn beats(&self, best: Option<&Record>) -> bool {
        match (self.result().filter(|_| self.ranked), best.and_then(Record::result)) {
            (Some(time), best) if self.category().is_race() => best.is_none_or(|best| time < best),
            (Some(score), best) => score > best.unwrap_or(0),
            (None, _) => false,
        }
    }

    /// Drops the replay if it is longer than `length`. Returns the length of what is left.
    pub fn keep_replay_up_to(&mut self, length: usize) -> usize {
        self.replay.take_if(|replay| replay.len() > length);
        self.replay.as_ref().map_or(0, String::len)
    }
}
