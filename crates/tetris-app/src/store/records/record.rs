//! One finished game, and which others it can be compared with.

use tetris_core::{Config, Departure, Goal, Mode, Ms, Phase, Replay, State};

use crate::data::{Object, Plain, Value, plain_struct};
use crate::sparring::{Standing, describe_pace};
use crate::ticket::Terms;
use crate::variant::Variant;
use crate::words::{Message, format, text};

/// What games must share to be compared: the mode and its variant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Category {
    pub mode: Mode,
    goal: Option<u32>,
    /// The starting level, unless it is the mode's usual one.
    level: Option<u32>,
    size: Option<(u32, u32)>,
    /// The bot's level, from 1.
    pub bot: Option<u32>,
    /// The bot's, unless it is that level's own.
    pace: Option<Ms>,
    league: Option<bool>,
    rate: Option<u32>,
    people: Option<bool>,
}

plain_struct!(Category {
    mode: "mode",
    goal: "goal",
    level: "level",
    size: "size",
    bot: "bot",
    pace: "pace",
    league: "league",
    rate: "rate",
    people: "people",
});

impl Category {
    pub fn of(config: &Config) -> Category {
        let setup = config.setup();
        let level = config.departures().into_iter().find_map(|departure| match departure {
            Departure::Level(level) => Some(level),
            _ => None,
        });
        let (mode, goal, size) = (setup.mode, setup.goal, setup.width.zip(setup.height));
        Category { mode, goal, level, size, bot: None, pace: None, league: None, rate: None, people: None }
            .varied(Variant::of(config))
    }

    pub(crate) fn varied(self, variant: Variant) -> Category {
        Category { league: variant.is_league.then_some(true), rate: variant.rate, ..self }
    }

    pub(crate) fn goal(self) -> Option<u32> {
        self.goal
    }

    /// Whether the result is a time rather than a score.
    pub fn is_race(self) -> bool {
        matches!(self.mode, Mode::Sprint | Mode::Dig)
    }

    pub fn title(self) -> Message {
        let parts = [
            Some(self.mode.into()),
            self.goal.map(|goal| describe_goal(self.mode, goal)),
            self.level.map(|level| text::CHOICE_LEVEL.with(&[Message::number(level)])),
            self.size.map(|(width, height)| format!("{width} × {height}").into()),
            self.rate.map(|rate| text::CHOICE_RATE.with(&[Message::number(rate)])),
            self.league.map(|_| text::CHOICE_LEAGUE.into()),
            self.bot.map(|level| text::CHOICE_BOT.with(&[Message::number(level)])),
            self.pace.map(describe_pace),
            self.people.map(|_| text::ONLINE_AGAINST_PEOPLE.into()),
        ];
        Message::Joined(" · ", parts.into_iter().flatten().collect())
    }
}

pub fn describe_goal(mode: Mode, goal: u32) -> Message {
    let text = match (mode.goal(), goal) {
        (_, 0) => text::GOAL_ENDLESS,
        (Some(Goal::Time), _) => return format::seconds(goal).into(),
        (Some(Goal::GreyRows), 1) => text::GOAL_ROW,
        (Some(Goal::GreyRows), _) => text::GOAL_ROWS,
        (_, 1) => text::GOAL_LINE,
        _ => text::GOAL_LINES,
    };
    text.with(&[Message::number(goal)])
}

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// When it ended, in ms since 1970.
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
    /// It was a round in a room.
    people: Option<bool>,
    /// It could set a record.
    pub ranked: bool,
    /// It reached its goal, or won its round.
    pub done: bool,
    /// Its round was won by neither side.
    pub drawn: Option<bool>,
    /// How many of its pieces were placed by someone else, before the player took over.
    pub borrowed: Option<u32>,
    pub score: u64,
    pub lines: u32,
    pub pieces: u32,
    pub time: Ms,
    /// It is decoded only when it is watched.
    pub replay: Option<String>,
}

plain_struct!(Record {
    at: "at",
    mode: "mode",
    goal: "goal",
    level: "level",
    width: "width",
    height: "height",
    bot: "bot",
    pace: "pace",
    league: "league",
    rate: "rate",
    people: "people",
    ranked: "ranked",
    done: "done",
    drawn: "drawn",
    borrowed: "borrowed",
    score: "score",
    lines: "lines",
    pieces: "pieces",
    time: "time",
    replay: "replay",
});

impl Record {
    pub(crate) fn new(state: &State, terms: Terms, at: u64) -> Record {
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
            ranked: terms.ranked,
            drawn: None,
            borrowed: (terms.borrowed > 0).then_some(terms.borrowed),
            done: state.phase() == Phase::Done,
            score: state.score(),
            lines: state.lines(),
            pieces: state.pieces(),
            time: state.time(),
            replay: None,
        }
    }

    pub(crate) fn against(self, standing: Standing) -> Record {
        Record { bot: Some(standing.bot.number()), pace: standing.pace, ..self }
    }

    /// `has_won` is `None` for a draw.
    pub(crate) fn against_people(self, has_won: Option<bool>) -> Record {
        Record {
            people: Some(true),
            done: has_won == Some(true),
            drawn: has_won.is_none().then_some(true),
            ..self
        }
    }

    /// It was won or lost, against the bot or against people.
    pub fn is_round(&self) -> bool {
        self.bot.is_some() || self.people.is_some()
    }

    pub(crate) fn with_replay(self, replay: &Replay) -> Record {
        Record { replay: replay.encode().ok(), ..self }
    }

    pub fn category(&self) -> Category {
        let Record { mode, goal, level, width, height, bot, pace, league, rate, people, .. } = *self;
        Category { mode, goal, level, size: width.zip(height), bot, pace, league, rate, people }
    }

    /// Its time or its score; `None` for a race that was not finished.
    pub fn result(&self) -> Option<u64> {
        if self.category().is_race() { self.done.then_some(self.time.into()) } else { Some(self.score) }
    }

    pub fn describe_result(&self) -> Message {
        match self.result() {
            _ if self.drawn == Some(true) => text::VERSUS_DRAWN.into(),
            _ if self.is_round() => if self.done { text::VERSUS_WON } else { text::VERSUS_LOST }.into(),
            Some(_) if self.category().is_race() => format::time(self.time).into(),
            Some(score) => format::count(score).into(),
            None => text::RESULT_UNFINISHED.into(),
        }
    }

    /// How far it got, if it had a number of lines to reach and did not.
    pub fn shortfall(&self) -> Option<Message> {
        let goal =
            self.goal.filter(|&goal| goal > 0 && !self.done && self.mode.goal() == Some(Goal::Lines))?;
        Some(text::RESULT_SHORTFALL.with(&[Message::number(self.lines), Message::number(goal)]))
    }

    /// The same for two copies of one game.
    pub(super) fn identity(&self) -> (u64, usize, Ms) {
        (self.at, self.mode as usize, self.time)
    }

    pub(crate) fn is_same_game(&self, other: &Record) -> bool {
        self.identity() == other.identity()
    }

    /// Whether it is the same game as the other, and has its replay.
    pub(super) fn restores(&self, other: &Record) -> bool {
        self.is_same_game(other) && self.replay.is_some()
    }

    pub(crate) fn beats(&self, best: Option<&Record>) -> bool {
        match (self.result().filter(|_| self.ranked), best.and_then(Record::result)) {
            (Some(time), best) if self.category().is_race() => best.is_none_or(|best| time < best),
            (Some(score), best) => score > best.unwrap_or(0),
            (None, _) => false,
        }
    }

    /// Returns the length of what it keeps.
    pub(super) fn keep_replay_up_to(&mut self, length: usize) -> usize {
        self.replay.take_if(|replay| replay.len() > length);
        self.replay.as_ref().map_or(0, String::len)
    }
}

/// Version 2 of a list of games tells starting levels apart. Where version 1 kept a replay, that says which it was.
pub(super) fn add_starting_levels(document: &mut Object) {
    let Some(Value::List(games)) = document.get_mut("games") else { return };
    for game in games.iter_mut().filter_map(Value::object_mut) {
        if let Some(replay) = Replay::read(game.get("replay")) {
            game.set("level", Category::of(replay.config()).level.write());
        }
    }
}
