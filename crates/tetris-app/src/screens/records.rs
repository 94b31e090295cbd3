//! Totals, bests, a chart of progress, recent games, and all that has been put aside.

use tetris_core::Replay;
use tetris_play::game::Category;
use tetris_play::model::Notice;
use tetris_play::words::text;

use super::launch::can_be_raced;
use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::context::route::{Navigation, Route};
use crate::stats::chart::Chart;
use crate::stats::chart::progress::{self, Calendar, Measure};
use crate::stats::lineup::Lineup;
use crate::store::bin::{Bin, Item};
use crate::store::library::{Lookup, Reply};
use crate::store::matches::KeptMatch;
use crate::store::ownership::Owner;
use crate::store::records::history::{self, History};
use crate::store::records::{Bests, Record};
use crate::store::saved_game::{SavedEntry, SavedGames};

/// How many recent games are listed, and charted unless the player asks for all.
pub const RECENT_GAMES: usize = 50;
/// A round that still has its replay is recent, so its match is looked for among only this many of the latest.
const MATCHES_SEARCHED: u32 = 100;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// This and `Race` name a game by its index in [`Records::listed`].
    Watch(usize),
    Race(usize),
    /// Charts the category with this index in [`Records::categories`].
    Chart(usize),
    Measure(Measure),
    /// Sets whether the chart has all the games, or only the latest.
    ChartAll(bool),
    ShowAllRecent,
    /// Resumes the game of this name, which was put aside.
    Continue(String),
    /// Restores the item with this id from the bin.
    BringBack(u32),
    ShowAllPutAside,
}

#[derive(Default)]
pub struct Records {
    /// The best game of each category, and those that an import has beaten, latest first.
    pub bests: Bests,
    /// The categories that have a result to chart, the latest played first.
    pub categories: Vec<Category>,
    pub charted: Charted,
    /// If false, only the latest few of the recent games are shown.
    pub shows_all_recent: bool,
    /// This list and `bin` have the latest first.
    pub put_aside: Vec<SavedEntry>,
    pub bin: Vec<Item>,
    /// If false, only the latest few of `put_aside` and `bin` are shown.
    pub shows_all_put_aside: bool,
    /// A counter that changes whenever the other fields may have changed.
    pub revision: u32,
    history: History,
    /// The round that the player has asked to watch, while its match is being looked for.
    wanted_round: Option<(Replay, Owner, Lookup<KeptMatch>)>,
    /// When the screen was last entered, in ms since 1970.
    opened: u64,
}

/// What the chart shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Charted {
    /// An index into [`Records::categories`].
    pub category: usize,
    pub measure: Measure,
    pub has_all_games: bool,
}

/// Sums over all the games in the history.
#[derive(Debug, PartialEq, Eq)]
pub struct Totals {
    pub games: u64,
    pub ms: u64,
    pub lines: u64,
    pub pieces: u64,
}

impl Records {
    /// Returns the recent games, latest first.
    pub fn recent(&self) -> impl Iterator<Item = &Record> {
        self.history.0.iter().rev().take(RECENT_GAMES)
    }

    pub fn listed(&self) -> impl Iterator<Item = &Record> {
        self.bests.0.iter().chain(self.recent())
    }

    pub fn totals(&self) -> Totals {
        let sum =
            |figure: fn(&Record) -> u32| self.history.0.iter().map(|game| u64::from(figure(game))).sum();
        Totals {
            games: sum(|_| 1),
            ms: sum(|game| game.time),
            lines: sum(|game| game.lines),
            pieces: sum(|game| game.pieces),
        }
    }

    fn ranked(&self) -> impl DoubleEndedIterator<Item = &Record> {
        self.history.0.iter().filter(|game| game.ranked && game.result().is_some())
    }

    pub fn charted_category(&self) -> Option<Category> {
        self.categories.get(self.charted.category).copied()
    }

    /// Returns the charted category's games, oldest first.
    pub fn charted_games(&self) -> Vec<&Record> {
        self.ranked().filter(|game| Some(game.category()) == self.charted_category()).collect()
    }

    fn watch(&mut self, cx: &mut Context, index: usize) {
        let Some(record @ Record { replay: Some(code), .. }) = self.listed().nth(index) else { return };
        let owner = Owner::Player { borrowed: record.borrowed.unwrap_or(0) };
        match Replay::decode(code) {
            Ok(game) if record.is_round() => {
                self.wanted_round = Some((game, owner, cx.store.library.latest(MATCHES_SEARCHED)))
            }
            game => cx.follow(game.map(|game| Route::Watch(game, owner))),
        }
    }

    pub fn progress(&self, calendar: Calendar) -> Option<Chart> {
        let latest = if self.charted.has_all_games { usize::MAX } else { RECENT_GAMES };
        progress::chart(&self.charted_games(), latest, self.charted.measure, self.opened, calendar)
    }
}

impl Screen for Records {
    fn enter(&mut self, cx: &mut Context) {
        let (bests, Bin(bin)) = (cx.store.load::<Bests>(), cx.store.load());
        let category = self.charted_category();
        *self = Records {
            bests: Bests(bests.listed()),
            wanted_round: self.wanted_round.take(),
            history: history::load_all(&mut cx.store),
            put_aside: SavedGames::load(&mut cx.store).put_aside,
            bin: bin.into_iter().rev().collect(),
            shows_all_put_aside: self.shows_all_put_aside,
            shows_all_recent: self.shows_all_recent,
            charted: self.charted,
            opened: cx.device.date(),
            revision: self.revision + 1,
            ..Records::default()
        };
        let mut categories = Vec::new();
        for game in self.ranked().rev() {
            if !categories.contains(&game.category()) {
                categories.push(game.category());
            }
        }
        self.charted.category = categories.iter().position(|&other| Some(other) == category).unwrap_or(0);
        self.categories = categories;
    }

    fn reread(&mut self, cx: &mut Context) {
        self.enter(cx);
    }

    fn receive_from_database(&mut self, cx: &mut Context, reply: &Reply) {
        let found =
            self.wanted_round.as_mut().and_then(|(.., lookup)| lookup.receive(&mut cx.store.library, reply));
        let Some((found, (game, owner, _))) =
            found.and_then(|found| Some((found, self.wanted_round.take()?)))
        else {
            return;
        };
        let claims = cx.store.load();
        let in_match = found.entries.iter().filter(|kept| kept.borrowed.is_some()).find_map(|kept| {
            let lineup = Lineup::of_kept(kept, &claims)?;
            let round = lineup.record.rounds().iter().position(|round| round.games.first() == Some(&game))?;
            Some(Route::Match(lineup, round as u32))
        });
        cx.go(Navigation::Open(in_match.unwrap_or(Route::Watch(game, owner))));
    }
}

impl Commands for Records {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Watch(index) => self.watch(cx, index),
            Command::Race(index) => {
                if let Some(Record { replay: Some(code), mode, .. }) = self.listed().nth(index)
                    && can_be_raced(*mode)
                {
                    cx.follow(Replay::decode(code).map(Route::Race));
                }
            }
            Command::Continue(name) => cx.go(Navigation::Open(Route::Continue(name))),
            Command::BringBack(id) => {
                cx.bring_back(id);
                cx.notify(Notice::Confirmation(text::BIN_BROUGHT_BACK));
                self.enter(cx);
            }
            Command::ShowAllPutAside => (self.shows_all_put_aside, self.revision) = (true, self.revision + 1),
            Command::ShowAllRecent => (self.shows_all_recent, self.revision) = (true, self.revision + 1),
            Command::Chart(index) => self.charted.category = index,
            Command::Measure(measure) => self.charted.measure = measure,
            Command::ChartAll(has_all) => self.charted.has_all_games = has_all,
        }
    }
}
