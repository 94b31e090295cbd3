//! Unfinished games. The menu offers the latest of each mode; the others are put aside, and can be resumed too.

mod entry;
mod finished;
mod saver;

use tetris_core::Mode;
use tetris_play::game::{GameSpec, Origin};
use tetris_play::words::{Message, text};

pub use self::entry::{SavedGame, Unfinished};
use self::finished::FinishedGames;
pub(crate) use self::saver::Saver;
use super::document::Document;
use super::documents::Store;
use super::series::Series;

const MOST_PUT_ASIDE: usize = 40;
/// The limit on the total size of the games that are put aside, in characters.
const ROOM_FOR_PUT_ASIDE: usize = 500_000;
/// Past the limits, the game with the least effort in it goes first, but none of the latest few.
const LATEST_SPARED: usize = 5;

#[derive(Clone, Debug, PartialEq)]
pub struct SavedEntry {
    /// The name of the game's document.
    pub name: String,
    pub game: Unfinished,
}

/// All the unfinished games. Each list has the latest first.
#[derive(Default)]
pub struct SavedGames {
    pub offered: Vec<SavedEntry>,
    pub put_aside: Vec<SavedEntry>,
}

impl SavedGames {
    pub fn load(store: &mut Store) -> SavedGames {
        let mut all = Vec::<SavedEntry>::new();
        for name in store.names(SavedGame::NAME) {
            if let SavedGame(Some(game)) = store.load_from(&name) {
                all.insert(all.partition_point(|later| later.game.at > game.at), SavedEntry { name, game });
            }
        }
        let mut games = SavedGames::default();
        for saved @ SavedEntry { game, .. } in &all {
            let is_outdone =
                all.iter().any(|other| other.game.is_copy_of(game) && other.game.effort > game.effort);
            let is_slot_free = games.offered.iter().all(|later| later.game.slot() != game.slot());
            let is_offered = !game.is_given_up && !is_outdone && is_slot_free;
            if is_offered { &mut games.offered } else { &mut games.put_aside }.push(saved.clone());
        }
        games.prune(store);
        games
    }

    /// Returns the game that the menu offers for this mode, other than the Daily.
    pub fn of(&self, mode: Mode) -> Option<&SavedEntry> {
        self.offered.iter().find(|saved| saved.game.slot() == Some(mode))
    }

    fn prune(&mut self, store: &mut Store) {
        let games = &mut self.put_aside;
        while games.len() > MOST_PUT_ASIDE
            || games.iter().map(|saved| saved.game.size()).sum::<usize>() > ROOM_FOR_PUT_ASIDE
        {
            let Some(least) =
                (LATEST_SPARED..games.len()).rev().min_by_key(|&index| games[index].game.effort)
            else {
                return;
            };
            store.remove(&games.remove(least).name);
        }
    }
}

fn new_name(store: &Store) -> String {
    format!("{}-{}-{}", SavedGame::NAME, store.device().date(), store.device().random())
}

pub(crate) struct Resumed {
    pub spec: GameSpec,
    pub series: Option<Series>,
    /// The queue pattern of a Practice board.
    pub pattern: Option<String>,
}

/// Loads the saved game of this name, to be resumed.
pub(crate) fn open(store: &mut Store, name: &str) -> Result<Resumed, Message> {
    let game = store.load_from::<SavedGame>(name).0.ok_or(text::MENU_GONE)?;
    let (spec, series) = game.unpack()?;
    let origin = Origin { name: name.to_owned(), id: game.id, effort: game.effort };
    Ok(Resumed { spec: GameSpec { origin: Some(origin), ..spec }, series, pattern: game.pattern })
}

/// Adds games from elsewhere, unless they are here already, or have been played further or finished here.
pub(super) fn merge(store: &mut Store, others: Vec<Unfinished>) {
    let SavedGames { offered, put_aside } = SavedGames::load(store);
    let own: Vec<_> = offered.into_iter().chain(put_aside).map(|saved| saved.game).collect();
    let (most, FinishedGames(finished)) =
        (Mode::ALL.len() + 1 + MOST_PUT_ASIDE + LATEST_SPARED, store.load());
    let is_known = |game: &Unfinished| {
        finished.contains(&game.id)
            || own.iter().any(|own| own == game || own.is_copy_of(game) && own.effort > game.effort)
    };
    for game in others.into_iter().filter(|game| !is_known(game)).take(most) {
        _ = store.save(&new_name(store), &SavedGame(Some(game)));
    }
}
