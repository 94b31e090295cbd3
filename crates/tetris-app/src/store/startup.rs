//! What is done with the stored documents as the app starts.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tetris_play::settings::Settings;

use super::device::Device;
use super::document::Document;
use super::documents::{Store, key_of};
use super::records::Bests;
use super::records::history::{self, History};
use super::saved_game::SavedGame;

/// Reads a little of a document, and changes nothing whatever state it is in.
fn peek<D: Document, T: DeserializeOwned>(device: &dyn Device) -> Option<T> {
    serde_json::from_str(&device.read(&key_of(D::NAME))?).ok()
}

/// The page must fetch the player's language before there is an app to ask.
pub fn stored_language(device: &dyn Device) -> Option<String> {
    #[derive(Deserialize)]
    struct Chosen {
        language: String,
    }
    peek::<Settings, Chosen>(device).map(|chosen| chosen.language)
}

fn is_outdated<D: Document>(device: &dyn Device) -> bool {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    peek::<D, Versioned>(device).is_some_and(|found| found.version < D::VERSION)
}

/// Any document is migrated as it is read. These are written back at once, so that it is done only once.
pub(crate) fn migrate(store: &mut Store) {
    if is_outdated::<Bests>(store.device()) {
        store.update(|_: &mut Bests| {});
    }
    if is_outdated::<SavedGame>(store.device()) {
        store.update(|_: &mut SavedGame| {});
    }
    if is_outdated::<History>(store.device()) {
        history::migrate(store);
    }
}
