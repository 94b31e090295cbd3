//! Finished games: the best of each kind, and the history of all.

use tetris_core::{Game, Goal, Mode, Ms, Phase, Setup};

use super::{Document, Store};
use crate::app::{format, text};
use crate::js::Js;

/// A browser gives a site about five million characters; these keep well within that.
const MAX_GAMES: usize = 5000;
const RECENT_REPLAYS: usize = 20;
const LONGEST_RECENT_REPLAY: usize = 100_000;
const ROOM_FOR_BEST_REPLAYS: usize = 1_500_000;

/// What games must share to be compared: the mode, and its goal, its board's size or its bot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Category {
    pub mode: Mode,
    goal: Option<u32>,
    size: Option<(u32, u32)>,
    /// The bot's level, from 1.
    pub bot: Option<u32>,
}

impl Category {
    /// From a setup whose defaults are filled in.
    pub fn of(setup: &Setup) -> Category {
        Category { mode: setup.mode, goal: setup.goal, size: setup.width.zip(setup.height), bot: None }
    }

    /// Whether the result is a time rather than a score.
    pub fn is_race(self) -> bool {
        matches!(self.mode, Mode::Sprint | Mode::Dig)
    }

    pub fn title(self) -> String {
        let detail = match (self.goal, self.size, self.bot) {
            (Some(goal), ..) => describe_goal(self.mode, goal),
            (_, Some((width, height)), _) => format!("{width} × {height}"),
            (.., Some(level)) => text::fill("choice.bot", &[&level]),
            _ => return text::named("mode", self.mode.name()).to_owned(),
        };
        format!("{} · {detail}", text::named("mode", self.mode.name()))
    }
}

pub fn describe_goal(mode: Mode, goal: u32) -> String {
    match mode.goal() {
        _ if goal == 0 => text::t("goal.endless").to_owned(),
        Some(Goal::Time) => format::seconds(goal),
        Some(Goal::GreyRows) => text::fill(if goal == 1 { "goal.row" } else { "goal.rows" }, &[&goal]),
        _ => text::fill(if goal == 1 { "goal.line" } else { "goal.lines" }, &[&goal]),
    }
}

#[derive(Clone)]
pub struct Record {
    /// When it ended, in ms since 1970.
    pub at: f64,
    pub category: Category,
    /// It could set a record.
    pub ranked: bool,
    pub reached_goal: bool,
    pub score: u64,
    pub lines: u32,
    pub pieces: u32,
    pub time: Ms,
    pub replay: Option<String>,
}

impl Record {
    pub fn of(game: &Game, ranked: bool) -> Record {
        let state = game.state();
        Record {
            at: js_sys::Date::now(),
            category: Category::of(state.config().setup()),
            ranked,
            reached_goal: state.phase() == Phase::Done,
            score: state.score(),
            lines: state.lines(),
            pieces: state.pieces(),
            time: state.time(),
            replay: game.replay().encode().ok(),
        }
    }

    /// Its time or its score; `None` for a race that was not finished.
    pub fn result(&self) -> Option<u64> {
        if self.category.is_race() { self.reached_goal.then_some(self.time.into()) } else { Some(self.score) }
    }

    pub fn describe_result(&self) -> String {
        match self.result() {
            _ if self.category.bot.is_some() => {
                text::named("versus", if self.reached_goal { "won" } else { "lost" }).to_owned()
            }
            Some(_) if self.category.is_race() => format::time(self.time),
            Some(score) => format::count(score),
            None => text::t("result.unfinished").to_owned(),
        }
    }

    fn beats(&self, best: Option<&Record>) -> bool {
        match (self.result().filter(|_| self.ranked), best.and_then(Record::result)) {
            (Some(time), best) if self.category.is_race() => best.is_none_or(|best| time < best),
            (Some(score), best) => score > best.unwrap_or(0),
            (None, _) => false,
        }
    }

    /// Returns the length of what it keeps.
    fn keep_replay_up_to(&mut self, length: usize) -> usize {
        self.replay.take_if(|replay| replay.len() > length);
        self.replay.as_ref().map_or(0, String::len)
    }

    fn read(record: &Js) -> Option<Record> {
        let whole = |key| record.get(key).whole();
        let large = |key| record.get(key).number().filter(|number| (0.0..8e15).contains(number));
        let mode = Mode::parse(&record.get("mode").string()?).ok()?;
        Some(Record {
            at: large("at")?,
            category: Category {
                mode,
                goal: whole("goal"),
                size: whole("width").zip(whole("height")),
                bot: whole("bot"),
            },
            ranked: record.get("ranked").flag()?,
            reached_goal: record.get("done").flag()?,
            score: large("score")? as u64,
            lines: whole("lines")?,
            pieces: whole("pieces")?,
            time: whole("time")?,
            replay: record.get("replay").string(),
        })
    }

    fn write(&self) -> Js {
        let Category { mode, goal, size, bot } = self.category;
        Js::object()
            .with("at", self.at)
            .with("mode", mode.name())
            .with("goal", goal)
            .with("width", size.map(|size| size.0))
            .with("height", size.map(|size| size.1))
            .with("bot", bot)
            .with("ranked", self.ranked)
            .with("done", self.reached_goal)
            .with("score", self.score as f64)
            .with("lines", self.lines)
            .with("pieces", self.pieces)
            .with("time", self.time)
            .with("replay", self.replay.as_deref())
    }
}

fn read_games(document: &Js) -> Option<Vec<Record>> {
    document.get("games").list(MAX_GAMES)?.iter().map(Record::read).collect()
}

fn write_games(games: &[Record]) -> Js {
    Js::object().with("games", Js::array(games.iter().map(Record::write)))
}

#[derive(Default)]
pub struct Bests(pub Vec<Record>);

impl Bests {
    pub fn of(&self, category: Category) -> Option<&Record> {
        self.0.iter().find(|best| best.category == category)
    }

    /// True if the record is a new best.
    pub fn add(&mut self, record: &Record) -> bool {
        let is_best = record.beats(self.of(record.category));
        if is_best {
            self.0.retain(|best| best.category != record.category);
            self.0.push(record.clone());
            let mut room = ROOM_FOR_BEST_REPLAYS;
            for best in self.0.iter_mut().rev() {
                room -= best.keep_replay_up_to(room);
            }
        }
        is_best
    }
}

impl Document for Bests {
    const NAME: &str = "bests";

    fn read(document: &Js) -> Option<Bests> {
        read_games(document).map(Bests)
    }

    fn write(&self) -> Js {
        write_games(&self.0)
    }
}

/// Oldest first.
#[derive(Default)]
pub struct History(pub Vec<Record>);

impl History {
    /// A game that is there already is not added twice.
    pub fn add(&mut self, record: &Record) {
        let games = &mut self.0;
        let place = games.partition_point(|game| game.at <= record.at);
        let mut twins = games[..place].iter().rev().take_while(|game| game.at == record.at);
        if !twins.any(|game| game.category == record.category && game.time == record.time) {
            games.insert(place, record.clone());
            games[place].keep_replay_up_to(LONGEST_RECENT_REPLAY);
        }
        games.drain(..games.len().saturating_sub(MAX_GAMES));
        games.iter_mut().rev().skip(RECENT_REPLAYS).for_each(|game| game.replay = None);
    }
}

impl Document for History {
    const NAME: &str = "history";

    fn read(document: &Js) -> Option<History> {
        read_games(document).map(History)
    }

    fn write(&self) -> Js {
        write_games(&self.0)
    }
}

/// Keeps a finished game. True if it is a new best.
pub fn keep(store: &Store, record: &Record) -> bool {
    let mut bests: Bests = store.load();
    let is_best = bests.add(record);
    if is_best {
        store.save(&bests);
    }
    store.update(&|history: &mut History| history.add(record));
    is_best
}
