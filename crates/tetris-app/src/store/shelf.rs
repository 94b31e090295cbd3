//! Loading and saving documents, and setting aside those that cannot be read.

use std::rc::Rc;

use super::disk::Disk;
use super::document::{Document, Fields, Flaw, Migration};
use super::settings::{NEWCOMERS, Settings};
use crate::data::Value;
use crate::device::{Device, WriteFailed};
use crate::words::{Message, text};

const PREFIX: &str = "fangkuai.";

/// Something that the player should be told.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trouble {
    WriteFailed,
    /// In the document with this key.
    Unreadable(Flaw, String),
}

impl From<Trouble> for Message {
    fn from(trouble: Trouble) -> Message {
        match trouble {
            Trouble::WriteFailed => text::STORAGE_FAILED.into(),
            Trouble::Unreadable(Flaw::Newer, key) => text::STORAGE_NEWER.with(&[key.into()]),
            Trouble::Unreadable(Flaw::Damaged, key) => text::STORAGE_DAMAGED.with(&[key.into()]),
        }
    }
}

pub struct Store {
    disk: Disk,
    trouble: Option<Trouble>,
}

fn key_of(name: &str) -> String {
    format!("{PREFIX}{name}")
}

/// Told without parsing the document, since its version is written last.
pub(super) fn is_current(device: &dyn Device, name: &str, version: u32) -> bool {
    device.read(&key_of(name)).is_none_or(|text| text.ends_with(&format!("\"version\":{version}}}")))
}

impl Store {
    pub fn new(device: Rc<dyn Device>) -> Store {
        Store { disk: Disk::new(device), trouble: None }
    }

    /// The same unsaved writes over another device, so that a test can read them without changing anything.
    #[cfg(test)]
    pub(crate) fn copy_onto(&self, device: Rc<dyn Device>) -> Store {
        let mut disk = self.disk.clone();
        disk.device = device;
        Store { disk, trouble: None }
    }

    /// Whether all that the player has done is kept.
    pub fn is_working(&self) -> bool {
        self.disk.device.has_storage() && !self.disk.has_pending()
    }

    /// Whether nothing has ever been stored here.
    pub(crate) fn is_empty(&self) -> bool {
        !self.disk.keys().iter().any(|key| key.starts_with(PREFIX))
    }

    /// Tries again the writes that have failed.
    pub fn retry(&mut self) {
        self.disk.retry();
    }

    pub fn take_trouble(&mut self) -> Option<Trouble> {
        self.trouble.take()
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
        for key in self.disk.keys() {
            // A name with a dot is that of something set aside.
            let is_of_kind = |name: &&str| name.split('-').next() == Some(kind) && !name.contains('.');
            names.extend(key.strip_prefix(PREFIX).filter(is_of_kind).map(str::to_owned));
        }
        names
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.disk.get(&key_of(name)).is_some()
    }

    pub(super) fn load_from<D: Document>(&mut self, name: &str) -> D {
        let (document, fields) = self.open::<D>(name);
        // Once what is bad has been set aside in storage too, the player is not told of it again.
        if fields.flaw.is_some() {
            _ = self.close(name, &document, fields);
        }
        document
    }

    /// Only for a name that no other tab writes to.
    pub(super) fn save<D: Document>(&mut self, name: &str, document: &D) -> Result<(), WriteFailed> {
        self.close(name, document, Fields::default())
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.disk.remove(&key_of(name));
    }

    /// Gives up a write that has failed.
    pub(super) fn abandon(&mut self, name: &str) {
        self.disk.abandon(&key_of(name));
    }

    pub(super) fn device(&self) -> &dyn Device {
        &*self.disk.device
    }

    pub(super) fn open<D: Document>(&mut self, name: &str) -> (D, Fields) {
        let key = key_of(name);

        let mut fields = self.open_fields(&key, D::VERSION, D::MIGRATIONS).unwrap_or_default();
        let document = D::read(&mut fields);
        if let Some(flaw) = fields.flaw {
            self.trouble = Some(Trouble::Unreadable(flaw, key));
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
        // With anything else stored, a newcomer would look like a player who has been here.
        if self.is_empty() {
            _ = self.disk.put(&key_of(Settings::NAME), NEWCOMERS.to_owned());
        }
        let outcome = self.disk.put(&key, self.device().print_json(&document));
        // Where there is no storage at all, the menu and the result say so, and play is not interrupted.
        if outcome.is_err() && was_working && !self.disk.is_off_limits(&key) {
            self.trouble = Some(Trouble::WriteFailed);
        }
        outcome
    }

    fn open_fields(&mut self, key: &str, version: u32, migrations: &[Migration]) -> Option<Fields> {
        let is_newcomers = || key == key_of(Settings::NAME) && self.is_empty();
        let text = self.disk.get(key).or_else(|| is_newcomers().then(|| NEWCOMERS.to_owned()))?;
        let document = self.device().parse_json(&text).unwrap_or_default();
        Fields::open(document, version, migrations).inspect_err(|&flaw| self.set_aside(key, &text, flaw)).ok()
    }

    /// Moves a damaged document to a key of its own. One that cannot be moved, or that a newer
    /// version will want, stays where it is, and this page does not write there.
    fn set_aside(&mut self, key: &str, text: &str, flaw: Flaw) {
        let aside = format!("{key}.unreadable.{}", self.device().date());
        if flaw == Flaw::Damaged && self.device().write(&aside, text).is_ok() {
            self.disk.remove(key);
        } else {
            self.disk.leave_alone(key);
        }
        self.trouble = Some(Trouble::Unreadable(flaw, key.to_owned()));
    }
}
