//! What is kept on the device: a few JSON documents, each with its own version.
//!
//! Every change reads the document afresh before writing it, so that two tabs merge rather than overwrite.

pub mod archive;
pub mod coach;
mod document;
pub mod records;
pub mod saved_game;
pub mod settings;
mod shelf;

pub use document::{Document, Fields, Flaw, Migration};
pub use shelf::{Store, Trouble, Unsaved};

use self::records::{Bests, History};
use self::saved_game::SavedGame;
use self::settings::Settings;
use crate::device::Device;

/// Whether the documents that the starter module uses need no migration.
pub fn is_current(device: &dyn Device) -> bool {
    use shelf::is_current;
    [is_current::<Settings>, is_current::<Bests>, is_current::<History>, is_current::<SavedGame>]
        .iter()
        .all(|is_current| is_current(device))
}

/// Brings those documents up to date.
pub(crate) fn migrate(store: &mut Store) {
    store.migrate::<Settings>();
    store.migrate::<Bests>();
    store.migrate::<History>();
    store.migrate::<SavedGame>();
}
