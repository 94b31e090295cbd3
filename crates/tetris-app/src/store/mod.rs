//! What is kept on the device: JSON documents, each with its own version.
//!
//! No write undoes another. A document that tabs share is read afresh before each change, and an unfinished
//! game has a document to itself, which only one screen writes.

pub mod archive;
pub mod bin;
pub mod coach;
pub mod course;
mod disk;
mod document;
pub mod held_seat;
pub mod matches;
mod merge;
pub mod player;
pub mod records;
pub mod saved_game;
pub mod settings;
pub mod shape_sets;
mod shelf;
pub mod studies;
pub mod training;

pub use document::{Document, Fields, Flaw, Migration};
pub use shelf::{Store, Trouble};

use self::records::Bests;
use self::records::history::{self, History};
use self::saved_game::SavedGame;
use self::settings::Settings;

use crate::device::Device;

fn is_outdated<D: Document>(device: &dyn Device) -> bool {
    !shelf::is_current(device, D::NAME, D::VERSION)
}

fn rewrite<D: Document>(store: &mut Store) {
    if is_outdated::<D>(store.device()) {
        store.update(|_: &mut D| {});
    }
}

/// Brings those documents up to date.
pub(crate) fn migrate(store: &mut Store) {
    rewrite::<Settings>(store);
    rewrite::<Bests>(store);
    rewrite::<SavedGame>(store);
    if is_outdated::<History>(store.device()) {
        history::migrate(store);
    }
}
