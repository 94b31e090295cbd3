//! Finished games: the best of each kind, and the history of all.

pub mod history;
mod migrations;
mod record;

use std::collections::HashMap;

use serde_json::{Value, json};
use tetris_play::game::Category;

pub use self::record::Record;
use super::document::{Document, Fields, Migration};
use super::documents::Store;

/// The limit on the total length of the bests' replays, in characters. A browser gives a site about five million in all.
const ROOM_FOR_BEST_REPLAYS: usize = 1_500_000;

/// The best games. The list may also hold games that a best has beaten, so use [`Bests::of`] to find a category's best.
#[derive(Default)]
pub struct Bests(pub Vec<Record>);

impl Bests {
    pub fn of(&self, category: Category) -> Option<&Record> {
        // Two tabs that could not save may each have brought a best of their own.
        let rivals = self.0.iter().filter(|best| best.category() == category);
        rivals.reduce(|best, other| if other.beats(Some(best)) { other } else { best })
    }

    /// Returns the best of a game's category, or if that is the game itself, the one that it beat.
    pub(crate) fn apart_from(&self, game: &Record) -> Option<&Record> {
        let others =
            self.0.iter().filter(|best| best.category() == game.category() && !best.is_same_game(game));
        others.reduce(|best, other| if other.beats(Some(best)) { other } else { best })
    }

    fn is_beaten_by(&self, record: &Record) -> bool {
        record.beats(self.of(record.category()))
    }

    fn add(&mut self, record: &Record) {
        let beaten = self.of(record.category()).cloned();
        self.0.retain(|best| best.category() != record.category());
        if let Some(mut beaten) = beaten {
            beaten.replay = None;
            self.0.push(beaten);
        }
        self.0.push(record.clone());
        self.fit_replays();
    }

    fn fit_replays(&mut self) {
        let mut room = ROOM_FOR_BEST_REPLAYS;
        for best in self.0.iter_mut().rev() {
            room -= best.keep_replay_up_to(room);
        }
    }

    /// Returns each category's best, and the earlier bests that an import has beaten and that can still be watched.
    pub fn listed(&self) -> Vec<Record> {
        let is_listed = |game: &&Record| game.replay.is_some() || self.is_best(game);
        self.0.iter().rev().filter(is_listed).cloned().collect()
    }

    pub fn is_best(&self, game: &Record) -> bool {
        self.of(game.category()).is_some_and(|best| best.is_same_game(game))
    }

    /// Takes the other list's games where they are better. A best that is beaten so stays, with its replay. Of two copies
    /// of one game, theirs is taken if it has the replay.
    pub(crate) fn merge(&mut self, other: Bests) {
        let mut best_of = HashMap::new();
        for game in other.0 {
            if best_of.get(&game.category()).is_none_or(|best| game.beats(Some(best))) {
                best_of.insert(game.category(), game);
            }
        }
        let mut theirs = Vec::from_iter(best_of.into_values());
        theirs.sort_by_cached_key(|game| game.at);
        for game in theirs {
            match self.0.iter().position(|own| own.is_same_game(&game)) {
                Some(index) if game.replay.is_some() => self.0[index] = game,
                None if self.of(game.category()).is_none() || self.is_beaten_by(&game) => self.0.push(game),
                _ => {}
            }
        }
        self.fit_replays();
    }
}

impl Document for Bests {
    const NAME: &str = "bests";
    const MIGRATIONS: &[Migration] = migrations::ALL;

    fn read(fields: &mut Fields) -> Bests {
        Bests(fields.take_list("games"))
    }

    fn write(&self) -> Value {
        json!({ "games": self.0 })
    }
}

/// Stores a finished game, and returns whether it is a new best.
pub(crate) fn keep(store: &mut Store, record: &Record) -> bool {
    let is_best = store.load::<Bests>().is_beaten_by(record);
    if is_best {
        store.update(|bests: &mut Bests| bests.add(record));
    }
    history::add(store, record);
    is_best
}
