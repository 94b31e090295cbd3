//! Filing what a first visitor did in the starter with the rest of their data.

use serde_json::{Value, json};
use tetris_core::Replay;
use tetris_play::game::{Conditions, GameSpec, Origin};
use tetris_play::input::Prompt;
use tetris_play::settings::Settings;
use tetris_play::starter::{GameStatus, Progress, StarterGame};

use super::document::{Document, Fields};
use super::documents::Store;
use super::records::history::History;
use super::records::{self, Record};
use super::saved_game::{SavedGame, Unfinished};

impl Document for Progress {
    const NAME: &str = Progress::NAME;

    fn read(fields: &mut Fields) -> Progress {
        Progress {
            version: Progress::VERSION,
            prompts: fields.take("prompts").unwrap_or(Prompt::ALL.to_vec()),
            last_mode: fields.take("lastMode"),
            games: fields.take_list("games"),
        }
    }

    fn write(&self) -> Value {
        json!(self)
    }
}

/// Returns where a game is saved. The name never varies, since another tab may have stored an earlier moment of the game.
fn origin_of(game: &StarterGame) -> Origin {
    Origin { name: format!("{}-0-{}", SavedGame::NAME, game.id), id: game.id, effort: game.effort }
}

pub(crate) fn spec_of(game: &StarterGame) -> Option<GameSpec> {
    let is_touched = game.effort > 0;
    // A game that ends with nobody having touched it is not kept, and so sets no record.
    let ranked = game.conditions.ranked && (is_touched || game.status != GameStatus::Ended);
    let spec =
        GameSpec::resumed(Replay::decode(&game.replay).ok()?, Conditions { ranked, ..game.conditions });
    Some(GameSpec { origin: is_touched.then(|| origin_of(game)), ..spec })
}

pub(crate) fn record_of(game: &StarterGame, GameSpec { replay, conditions, .. }: &GameSpec) -> Record {
    Record::new(replay.game_at(replay.end()).state(), *conditions, game.at).with_replay(replay)
}

fn file_game(store: &mut Store, game: &StarterGame) {
    let Some(spec) = spec_of(game).filter(|_| game.effort > 0) else { return };
    let name = origin_of(game).name;
    if game.status == GameStatus::Ended {
        let record = record_of(game, &spec);
        if record.pieces > 0 && !store.load::<History>().0.iter().any(|other| other.is_same_game(&record)) {
            records::keep(store, &record);
        }
        store.remove(&name);
    } else if let Ok(mut saved) = Unfinished::pack(&spec, None) {
        (saved.at, saved.id, saved.effort) = (game.at, game.id, game.effort);
        saved.is_given_up = game.status == GameStatus::GivenUp;
        _ = store.save(&name, &SavedGame(Some(saved)));
    }
}

/// Adds the starter's progress to the stored documents. Doing so twice changes nothing.
pub(crate) fn file(store: &mut Store, progress: &Progress) {
    let own: Settings = store.load();
    let mut settings = own.clone();
    settings.prompts.retain(|prompt| progress.prompts.contains(prompt));
    settings.last_mode = progress.last_mode.or(own.last_mode);
    if settings != own {
        store.update(|own: &mut Settings| *own = settings);
    }
    progress.games.iter().for_each(|game| file_game(store, game));
}

/// Files what starters have stored, in this tab or in one that closed before the app came.
pub(crate) fn file_stored(store: &mut Store) {
    for name in store.names(Progress::NAME) {
        let progress = store.load_from(&name);
        file(store, &progress);
        // The starter's document stays until all that was in it is safely stored.
        if store.is_working() {
            store.remove(&name);
        }
    }
}
