//! Bests, recent games, a chart of progress, and all that has been put aside.

use tetris_core::Replay;

use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::link;
use crate::notice::Notice;
use crate::route::{Move, Route, Whose};
use crate::store::bin::{Bin, Item};
use crate::store::records::history::{self, History};
use crate::store::records::{Bests, Category, Record};
use crate::store::saved_game::{Saved, SavedGames};
use crate::words::text;

const RECENT_GAMES: usize = 50;
/// Text this short may be the beginning of something that is being typed.
const SHORTEST_LINK: usize = 11;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// By its index in [`Records::listed`].
    Watch(usize),
    /// By its index in [`Records::categories`].
    Chart(usize),
    /// A game that was put aside, by its name.
    Continue(String),
    /// A thing in the bin, by its id.
    BringBack(u32),
    ShowAllPutAside,
    /// It opens at once if it can, but is called wrong only once the player has finished.
    Open {
        text: String,
        is_finished: bool,
    },
}

#[derive(Default)]
pub struct Records {
    /// The latest first.
    pub bests: Vec<Record>,
    /// Those that have a result to chart, the latest played first.
    pub categories: Vec<Category>,
    /// An index into those.
    pub charted: usize,
    /// These two have the latest first.
    pub put_aside: Vec<Saved>,
    pub bin: Vec<Item>,
    /// Otherwise only the latest few of those are shown.
    pub shows_all_put_aside: bool,
    /// It changes whenever the rest may have.
    pub revision: u32,
    history: History,
}

/// The games of one category, in order.
pub struct Progress<'a> {
    pub results: Vec<u64>,
    /// The best result up to each game.
    pub bests: Vec<u64>,
    pub best: &'a Record,
}

impl Records {
    /// The latest first.
    pub fn recent(&self) -> impl Iterator<Item = &Record> {
        self.history.0.iter().rev().take(RECENT_GAMES)
    }

    pub fn listed(&self) -> impl Iterator<Item = &Record> {
        self.bests.iter().chain(self.recent())
    }

    fn ranked(&self) -> impl DoubleEndedIterator<Item = (&Record, u64)> {
        self.history.0.iter().filter(|game| game.ranked).filter_map(|game| Some((game, game.result()?)))
    }

    pub fn progress(&self) -> Option<Progress<'_>> {
        let category = *self.categories.get(self.charted)?;
        let mut games = self.ranked().filter(|(game, _)| game.category() == category).peekable();
        let mut progress = Progress { results: Vec::new(), bests: Vec::new(), best: games.peek()?.0 };
        for (game, result) in games {
            if game.beats(Some(progress.best)) {
                progress.best = game;
            }
            progress.results.push(result);
            progress.bests.push(progress.best.result()?);
        }
        Some(progress)
    }
}

impl Screen for Records {
    fn enter(&mut self, cx: &mut Context) {
        let (mut bests, Bin(bin)) = (Bests::default(), cx.store.load());
        // Merging leaves one best of each kind.
        bests.merge(cx.store.load());
        *self = Records {
            bests: bests.0.into_iter().rev().collect(),
            history: history::load_all(&mut cx.store),
            put_aside: SavedGames::load(&mut cx.store).put_aside,
            bin: bin.into_iter().rev().collect(),
            shows_all_put_aside: self.shows_all_put_aside,
            revision: self.revision + 1,
            ..Records::default()
        };
        let mut categories = Vec::new();
        for (game, _) in self.ranked().rev() {
            if !categories.contains(&game.category()) {
                categories.push(game.category());
            }
        }
        self.categories = categories;
    }
}

impl Commands for Records {
    type Command = Command;

    fn command(&mut self, cx: &mut Context, command: Command) {
        match command {
            Command::Watch(index) => {
                if let Some(Record { replay: Some(code), borrowed, .. }) = self.listed().nth(index) {
                    let whose = Whose::Players { borrowed: borrowed.unwrap_or(0) };
                    cx.follow(Replay::decode(code).map(|replay| Route::Watch(replay, whose)));
                }
            }
            Command::Continue(name) => cx.go(Move::Open(Route::Continue(name))),
            Command::BringBack(id) => {
                cx.bring_back(id);
                cx.notify(Notice::Confirmation(text::BIN_BROUGHT_BACK));
                self.enter(cx);
            }
            Command::ShowAllPutAside => (self.shows_all_put_aside, self.revision) = (true, self.revision + 1),
            Command::Chart(index) => self.charted = index,
            Command::Open { text, .. } if text.trim().is_empty() => {}
            Command::Open { text, is_finished } => {
                let route = link::follow(&text);
                if is_finished || route.is_ok() && text.len() >= SHORTEST_LINK {
                    cx.follow(route);
                }
            }
        }
    }
}
