//! Bests, recent games, and a chart of progress.

use tetris_core::Replay;

use super::screen::{Commands, Screen};
use crate::context::Context;
use crate::link;
use crate::route::Route;
use crate::store::records::{Bests, Category, History, Record};

const RECENT_GAMES: usize = 50;
/// Text this short may be the beginning of something that is being typed.
const SHORTEST_LINK: usize = 11;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// By its index in [`Records::listed`].
    Watch(usize),
    /// By its index in [`Records::categories`].
    Chart(usize),
    /// It opens at once if it can, but is called wrong only once the player has finished.
    Open { text: String, is_finished: bool },
}

#[derive(Default)]
pub struct Records {
    /// The latest first.
    pub bests: Vec<Record>,
    /// Those that have a result to chart, the latest played first.
    pub categories: Vec<Category>,
    /// An index into those.
    pub charted: usize,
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
        let Bests(bests) = cx.store.load();
        *self = Records {
            bests: bests.into_iter().rev().collect(),
            history: cx.store.load(),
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
                if let Some(code) = self.listed().nth(index).and_then(|game| game.replay.as_deref()) {
                    cx.follow(Replay::decode(code).map(Route::Watch));
                }
            }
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
