//! Loading and saving documents, and setting aside those that cannot be read.

use std::rc::Rc;

use serde_json::Value;
use tetris_play::settings::Settings;
use tetris_play::starter::Progress;
use tetris_play::words::{Message, text};

use super::device::{Device, WriteFailed};
use super::document::{Document, Fields, Migration, ReadError};
use super::library::{Library, RequestId};
use super::storage::Storage;

const PREFIX: &str = "fangkuai.";
/// A newcomer's settings, used when nothing at all is stored. The defaults are for those who have played here before.
const NEWCOMERS: &str =
    r#"{"expertFigures":false,"prompts":["move","turn","drop","fillRow","hold","lower"],"version":1}"#;

/// Something that the player should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StorageWarning {
    WriteFailed,
    /// The document with this key could not be read, in whole or in part.
    Unreadable(ReadError, String),
}

impl From<StorageWarning> for Message {
    fn from(warning: StorageWarning) -> Message {
        match warning {
            StorageWarning::WriteFailed => text::STORAGE_FAILED.into(),
            StorageWarning::Unreadable(ReadError::Newer, key) => text::STORAGE_NEWER.with([key.into()]),
            StorageWarning::Unreadable(ReadError::Damaged, key) => text::STORAGE_DAMAGED.with([key.into()]),
        }
    }
}

pub struct Store {
    pub library: Library,
    /// The write that moves matches from their document to the database, while it is awaited.
    pub(super) migration: Option<RequestId>,
    storage: Storage,
    warning: Option<StorageWarning>,
}

pub(super) fn key_of(name: &str) -> String {
    format!("{PREFIX}{name}")
}

impl Store {
    pub fn new(device: Rc<dyn Device>) -> Store {
        Store { library: Library::default(), migration: None, storage: Storage::new(device), warning: None }
    }

    /// Copies the store and its unsaved writes onto another device, so that a test can read it without changing anything.
    #[cfg(test)]
    pub(crate) fn copy_onto(&self, device: Rc<dyn Device>) -> Store {
        let mut storage = self.storage.clone();
        storage.device = device;
        Store { library: self.library.clone(), migration: None, storage, warning: None }
    }

    /// Whether storage is available and every write so far has been stored.
    pub fn is_working(&self) -> bool {
        self.storage.device.has_storage() && !self.storage.has_pending()
    }

    /// Whether the app has never stored anything here.
    fn is_empty(&self) -> bool {
        let is_own = |name: &str| !name.starts_with(Progress::NAME);
        !self.storage.keys().iter().any(|key| key.strip_prefix(PREFIX).is_some_and(is_own))
    }

    /// Tries again the writes that have failed.
    pub fn retry(&mut self) {
        self.storage.retry();
    }

    pub fn take_warning(&mut self) -> Option<StorageWarning> {
        let unreadable = self.library.unreadable.take();
        self.warning
            .take()
            .or(unreadable.map(|(error, table)| StorageWarning::Unreadable(error, table.name().into())))
    }

    /// Where there is no storage at all, the menu and the result say so already.
    pub(super) fn report_database_failure(&mut self) {
        if self.device().has_storage() {
            self.warning = Some(StorageWarning::WriteFailed);
        }
    }

    pub fn load<D: Document>(&mut self) -> D {
        self.load_from(D::NAME)
    }

    pub fn update<D: Document>(&mut self, change: impl FnOnce(&mut D)) -> D {
        let (mut document, fields) = self.open::<D>(D::NAME);
        change(&mut document);
        _ = self.close(D::NAME, &document, fields);
        document
    }

    /// The names of all the documents of a kind that has many: `NAME`, and `NAME-…`.
    pub(super) fn names(&self, kind: &str) -> Vec<String> {
        let mut names = Vec::new();
        for key in self.storage.keys() {
            // A name with a dot belongs to a document that was set aside.
            let is_of_kind = |name: &&str| name.split('-').next() == Some(kind) && !name.contains('.');
            names.extend(key.strip_prefix(PREFIX).filter(is_of_kind).map(str::to_owned));
        }
        names
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.storage.get(&key_of(name)).is_some()
    }

    pub(super) fn load_from<D: Document>(&mut self, name: &str) -> D {
        let (document, fields) = self.open::<D>(name);
        // Once what is bad has been set aside in storage too, the player is not told of it again.
        if fields.read_error.is_some() {
            _ = self.close(name, &document, fields);
        }
        document
    }

    /// Writes a document without reading it first, so it is only for a name that no other tab writes to.
    pub(super) fn save<D: Document>(&mut self, name: &str, document: &D) -> Result<(), WriteFailed> {
        self.close(name, document, Fields::default())
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.storage.remove(&key_of(name));
    }

    /// Stops retrying a failed write of this document.
    pub(super) fn abandon(&mut self, name: &str) {
        self.storage.abandon(&key_of(name));
    }

    pub(crate) fn device(&self) -> &dyn Device {
        &*self.storage.device
    }

    pub(super) fn open<D: Document>(&mut self, name: &str) -> (D, Fields) {
        let key = key_of(name);

        let mut fields = self.open_fields(&key, D::VERSION, D::MIGRATIONS).unwrap_or_default();
        let document = D::read(&mut fields);
        if let Some(read_error) = fields.read_error {
            self.warning = Some(StorageWarning::Unreadable(read_error, key));
        }
        (document, fields)
    }

    pub(super) fn close<D: Document>(
        &mut self,
        name: &str,
        document: &D,
        fields: Fields,
    ) -> Result<(), WriteFailed> {
        self.put(name, fields.close(document.write(), D::VERSION))
    }

    fn put(&mut self, name: &str, document: Value) -> Result<(), WriteFailed> {
        let (key, was_working) = (key_of(name), self.is_working());
        // The newcomer's settings go first, or any other document would make them look like a returning player.
        if self.is_empty() {
            _ = self.storage.put(&key_of(Settings::NAME), NEWCOMERS.to_owned());
        }
        let outcome = self.storage.put(&key, document.to_string());
        // Where there is no storage at all, the menu and the result say so, and play is not interrupted.
        if outcome.is_err() && was_working && !self.storage.is_off_limits(&key) {
            self.warning = Some(StorageWarning::WriteFailed);
        }
        outcome
    }

    fn open_fields(&mut self, key: &str, version: u32, migrations: &[Migration]) -> Option<Fields> {
        let is_newcomers = || key == key_of(Settings::NAME) && self.is_empty();
        let text = self.storage.get(key).or_else(|| is_newcomers().then(|| NEWCOMERS.to_owned()))?;
        let document = text.parse().unwrap_or_default();
        Fields::open(document, version, migrations)
            .inspect_err(|&read_error| self.set_aside(key, &text, read_error))
            .ok()
    }

    /// Moves a damaged document to a key of its own. One that cannot be moved, or that a newer
    /// version will want, stays where it is, and this page does not write there.
    fn set_aside(&mut self, key: &str, text: &str, read_error: ReadError) {
        let aside = format!("{key}.unreadable.{}", self.device().date());
        if read_error == ReadError::Damaged && self.device().write(&aside, text).is_ok() {
            self.storage.remove(key);
        } else {
            self.storage.leave_alone(key);
        }
        self.warning = Some(StorageWarning::Unreadable(read_error, key.to_owned()));
    }
}
