//! What is done with the stored documents as the app starts.

use serde_json::Value;
use tetris_play::settings::Settings;

use super::device::Device;
use super::document::Document;
use super::documents::{Store, key_of};
use super::filing;
use super::records::Bests;
use super::records::history::{self, History};
use super::saved_game::SavedGame;

/// Reads one field of a document, and changes nothing whatever state the document is in.
fn peek<D: Document>(device: &dyn Device, field: &str) -> Option<Value> {
    device.read(&key_of(D::NAME))?.parse::<Value>().ok()?.get_mut(field).map(Value::take)
}

/// Reads the player's language directly, since the page must fetch its catalogue before there is an app to ask.
pub fn stored_language(device: &dyn Device) -> Option<String> {
    peek::<Settings>(device, "language")?.as_str().map(str::to_owned)
}

fn is_outdated<D: Document>(device: &dyn Device) -> bool {
    peek::<D>(device, "version")
        .and_then(|version| version.as_u64())
        .is_some_and(|found| found < D::VERSION.into())
}

/// Any document is migrated as it is read. This writes the outdated ones back, so that they are migrated only once.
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
    filing::migrate(store);
}
