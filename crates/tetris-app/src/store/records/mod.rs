//! Finished games: the best of each kind, and the history of all.

mod record;

use tetris_core::Replay;

pub use self::record::{Category, Record, describe_goal};
use super::document::{Document, Fields, Migration};
use super::shelf::Store;
use crate::data::{Object, Plain, Value};

/// A browser gives a site about five million characters; these keep well within that.
pub(super) const MAX_GAMES: usize = 5000;
const RECENT_REPLAYS: usize = 20;
const LONGEST_RECENT_REPLAY: usize = 100_000;
const ROOM_FOR_BEST_REPLAYS: usize = 1_500_000;

/// Version 2 tells starting levels apart. Where version 1 kept a game's replay, that says which it was.
fn add_starting_levels(document: &mut Object) {
    let Some(Value::List(games)) = document.get_mut("games") else { return };
    for game in games.iter_mut().filter_map(Value::object_mut) {
        if let Some(replay) = Replay::read(game.get("replay")) {
            game.set("level", Category::of(replay.config()).level().write());
        }
    }
}

#[derive(Default)]
pub struct Bests(pub Vec<Record>);

impl Bests {
    pub fn of(&self, category: Category) -> Option<&Record> {
        self.0.iter().find(|best| best.category() == category)
    }

    fn is_beaten_by(&self, record: &Record) -> bool {
        record.beats(self.of(record.category()))
    }

    pub(super) fn add(&mut self, record: &Record) {
        if self.is_beaten_by(record) {
            self.0.retain(|best| best.category() != record.category());
            self.0.push(record.clone());
            let mut room = ROOM_FOR_BEST_REPLAYS;
            for best in self.0.iter_mut().rev() {
                room -= best.keep_replay_up_to(room);
            }
        }
    }
}

impl Document for Bests {
    const NAME: &str = "bests";
    const MIGRATIONS: &[Migration] = &[add_starting_levels];

    fn read(fields: &mut Fields) -> Bests {
        Bests(fields.take_list("games", Record::read))
    }

    fn write(&self) -> Object {
        Object::default().with("games", self.0.write())
    }
}

/// Oldest first.
#[derive(Default)]
pub struct History(pub Vec<Record>);

impl History {
    /// A game that is there already is not added twice.
    pub(super) fn add(&mut self, record: &Record) {
        let games = &mut self.0;
        let place = games.partition_point(|game| game.at <= record.at);
        let mut twins = games[..place].iter().rev().take_while(|game| game.at == record.at);
        if !twins.any(|game| game.mode == record.mode && game.time == record.time) {
            games.insert(place, record.clone());
            games[place].keep_replay_up_to(LONGEST_RECENT_REPLAY);
        }
        games.drain(..games.len().saturating_sub(MAX_GAMES));
        for game in games.iter_mut().rev().skip(RECENT_REPLAYS) {
            game.replay = None;
        }
    }
}

impl Document for History {
    const NAME: &str = "history";
    const MIGRATIONS: &[Migration] = &[add_starting_levels];

    fn read(fields: &mut Fields) -> History {
        History(fields.take_list("games", Record::read))
    }

    fn write(&self) -> Object {
        Object::default().with("games", self.0.write())
    }
}

/// Keeps a finished game. True if it is a new best.
pub(crate) fn keep(store: &mut Store, record: &Record) -> bool {
    let is_best = store.load::<Bests>().is_beaten_by(record);
    if is_best {
        store.update(|bests: &mut Bests| bests.add(record));
    }
    store.update(|history: &mut History| history.add(record));
    is_best
}
