//! Every finished game. The latest are in one small document and the rest in pages, so that ending a game
//! costs the same however many came before.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{Record, migrations};
use crate::store::document::{Document, Fields, Migration};
use crate::store::documents::Store;

const GAMES_A_PAGE: usize = 50;
const MAX_PAGES: usize = 100;
const RECENT_REPLAYS: usize = 20;
/// These are in characters: the limit on one recent replay, and on all of them.
const LONGEST_RECENT_REPLAY: usize = 100_000;
const ROOM_FOR_RECENT_REPLAYS: usize = 1_000_000;

/// Finished games, in the order in which they were stored, which a wrong clock cannot upset.
#[derive(Default)]
pub struct History(pub Vec<Record>);

impl Document for History {
    const NAME: &str = "history";
    const MIGRATIONS: &[Migration] = migrations::ALL;

    fn read(fields: &mut Fields) -> History {
        History(fields.take_list("games"))
    }

    fn write(&self) -> Value {
        json!({ "games": self.0 })
    }
}

fn page_name(number: u32) -> String {
    format!("{}-{number}", History::NAME)
}

/// Returns the range of the pages' numbers, which have no gaps.
fn pages(store: &Store) -> std::ops::Range<u32> {
    let names = store.names(History::NAME);
    let numbers = names.iter().filter_map(|name| name.split_once('-')?.1.parse::<u32>().ok());
    numbers.clone().min().unwrap_or(0)..numbers.max().map_or(0, |last| last.saturating_add(1))
}

/// Whether there are games beyond those of the [`History`] document.
pub(crate) fn has_pages(store: &Store) -> bool {
    !pages(store).is_empty()
}

/// Stores these as the latest games, with the older of them in new pages.
fn store_latest(store: &mut Store, mut games: Vec<Record>, fields: Fields) {
    let mut room = ROOM_FOR_RECENT_REPLAYS;
    for (age, game) in games.iter_mut().rev().enumerate() {
        room -=
            game.keep_replay_up_to(if age < RECENT_REPLAYS { LONGEST_RECENT_REPLAY.min(room) } else { 0 });
    }
    while games.len() >= GAMES_A_PAGE + RECENT_REPLAYS {
        let pages = pages(store);
        if store.save(&page_name(pages.end), &History(games[..GAMES_A_PAGE].to_vec())).is_err() {
            // The games stay in the main document until there is room for a page.
            store.remove(&page_name(pages.end));
            break;
        }
        games.drain(..GAMES_A_PAGE);
        if pages.len() >= MAX_PAGES {
            store.remove(&page_name(pages.start));
        }
    }
    _ = store.close(History::NAME, &History(games), fields);
}

pub(super) fn add(store: &mut Store, record: &Record) {
    let (History(mut games), fields) = store.open(History::NAME);
    games.push(record.clone());
    store_latest(store, games, fields);
}

/// Splits a history from before there were pages into pages.
pub(in crate::store) fn migrate(store: &mut Store) {
    let (History(games), fields) = store.open(History::NAME);
    store_latest(store, games, fields);
}

/// Keeps each game once. Of two copies, the later one is kept if it has the replay.
fn deduplicated(all: impl IntoIterator<Item = Record>) -> Vec<Record> {
    let (mut games, mut places) = (Vec::<Record>::new(), HashMap::new());
    for game in all {
        let place = *places.entry(game.identity()).or_insert(games.len());
        match games.get_mut(place) {
            None => games.push(game),
            Some(twin) if game.restores(twin) => *twin = game,
            Some(_) => {}
        }
    }
    games
}

/// Reads the whole history, along with what its documents have set aside.
pub(in crate::store) fn open_all(store: &mut Store) -> (History, Fields) {
    let (mut games, (History(latest), mut fields)) = (Vec::new(), store.open(History::NAME));
    for number in pages(store).take(2 * MAX_PAGES) {
        let (History(page), aside) = store.open(&page_name(number));
        games.extend(page);
        fields.adopt_aside(aside);
    }
    (History(deduplicated(games.into_iter().chain(latest))), fields)
}

pub fn load_all(store: &mut Store) -> History {
    open_all(store).0
}

/// Sorts other games in among those that are here, by their dates.
pub(in crate::store) fn merge(store: &mut Store, History(others): History, aside: Fields) {
    let (History(own), mut fields) = open_all(store);
    let (old_pages, count, now) = (pages(store), own.len(), store.device().date());
    let mut games = deduplicated(own.into_iter().chain(others));
    if games.len() > count {
        games.sort_by_cached_key(|game| game.at.min(now));
    }
    games.drain(..games.len().saturating_sub(MAX_PAGES * GAMES_A_PAGE + RECENT_REPLAYS));
    fields.adopt_aside(aside);
    // The old pages go only once the new ones are safe.
    store_latest(store, games, fields);
    if store.is_working() {
        for number in old_pages.take(2 * MAX_PAGES) {
            store.remove(&page_name(number));
        }
    }
}
