//! The player's studies, as they are kept in the database.
//!
//! Each save is a new row, and deletes the one row that the screen opened or last wrote. So if two tabs
//! edit one study, both results are kept.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_study::Study;

use super::database::{Change, Table};
use super::document::{Document, Fields};
use super::documents::Store;
use super::library::Entry;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptStudy {
    pub id: String,
    /// When it was last changed or removed, in ms since 1970.
    pub at: u64,
    /// This and `chapters` let a list show it without decoding it.
    pub name: String,
    pub chapters: u32,
    pub code: String,
}

impl KeptStudy {
    fn new(store: &Store, study: &Study) -> KeptStudy {
        KeptStudy {
            id: format!("{}-{}", store.device().date(), store.device().random()),
            at: store.device().date(),
            name: study.name(),
            chapters: study.chapters.len() as u32,
            code: study.encode(),
        }
    }
}

impl Entry for KeptStudy {
    const TABLE: Table = Table::Studies;

    fn id(&self) -> String {
        self.id.clone()
    }

    fn at(&self) -> u64 {
        self.at
    }
}

/// A study that has been removed, or one as it was before a part of it was deleted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemovedStudy(pub KeptStudy);

impl Entry for RemovedStudy {
    const TABLE: Table = Table::RemovedStudies;

    fn id(&self) -> String {
        self.0.id()
    }

    fn at(&self) -> u64 {
        self.0.at
    }
}

/// Stores a study in place of the row with the id `earlier`, and returns its own id.
pub(crate) fn save(store: &mut Store, study: &Study, earlier: Option<String>) -> String {
    let kept = KeptStudy::new(store, study);
    let stale = earlier.map(|earlier| Change::Delete(Table::Studies, earlier));
    store.library.write([kept.put()].into_iter().chain(stale).collect());
    kept.id
}

pub(crate) fn keep_backup(store: &mut Store, study: &Study) {
    let backup = RemovedStudy(KeptStudy::new(store, study));
    store.library.write(vec![backup.put()]);
}

pub(crate) fn remove(store: &mut Store, kept: &KeptStudy) {
    let removed = RemovedStudy(KeptStudy { at: store.device().date(), ..kept.clone() });
    store.library.write(vec![removed.put(), kept.delete()]);
}

pub(crate) fn bring_back(store: &mut Store, removed: &RemovedStudy) {
    store.library.write(vec![removed.0.put(), removed.delete()]);
}

/// The studies in an exported file, where the reviews have the name `studies`.
pub(super) struct ExportedStudies(pub Vec<KeptStudy>);

impl Document for ExportedStudies {
    const NAME: &str = "ownStudies";

    fn read(fields: &mut Fields) -> ExportedStudies {
        ExportedStudies(fields.take_list("items"))
    }

    fn write(&self) -> Value {
        json!({ "items": self.0 })
    }
}
