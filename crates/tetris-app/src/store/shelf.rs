//! Loading and saving documents, on storage that may be missing, full or damaged.

use std::rc::Rc;

use super::document::{Document, Fields, Flaw, Migration};
use crate::IS_FULL;
use crate::data::plain_struct;
use crate::device::Device;
use crate::words::{Message, text};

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

/// What is known only to this page, and lasts until it is closed.
#[derive(Clone, Default)]
pub struct Unsaved {
    /// The text of each document that could not be written, by its key.
    texts: Vec<(String, String)>,
    /// The keys that hold something which this build cannot read, and must not write over.
    off_limits: Vec<String>,
    has_failed: bool,
}

plain_struct!(Unsaved { texts: "texts", off_limits: "offLimits", has_failed: "hasFailed" });

pub struct Store {
    device: Rc<dyn Device>,
    unsaved: Unsaved,
    trouble: Option<Trouble>,
}

fn key_of(name: &str) -> String {
    format!("fangkuai.{name}")
}

/// Told without parsing the document, since its version is written last.
pub(super) fn is_current<D: Document>(device: &dyn Device) -> bool {
    device.read(&key_of(D::NAME)).is_none_or(|text| text.ends_with(&format!("\"version\":{}}}", D::VERSION)))
}

impl Store {
    pub fn new(device: Rc<dyn Device>, unsaved: Unsaved) -> Store {
        Store { device, unsaved, trouble: None }
    }

    pub(crate) fn unsaved(&self) -> Unsaved {
        self.unsaved.clone()
    }

    /// Whether what the player does is being kept, as far as is known.
    pub fn is_working(&self) -> bool {
        self.device.has_storage() && !self.unsaved.has_failed
    }

    pub fn take_trouble(&mut self) -> Option<Trouble> {
        self.trouble.take()
    }

    pub fn load<D: Document>(&mut self) -> D {
        let (document, fields) = self.open::<D>();
        // Once what is bad has been set aside in storage too, the player is not told of it again.
        if fields.flaw.is_some() {
            self.close(&document, fields);
        }
        document
    }

    pub fn update<D: Document>(&mut self, change: impl FnOnce(&mut D)) -> D {
        let (mut document, fields) = self.open::<D>();
        change(&mut document);
        self.close(&document, fields);
        document
    }

    pub(super) fn migrate<D: Document>(&mut self) {
        if !is_current::<D>(&*self.device) {
            self.update(|_: &mut D| {});
        }
    }

    pub(super) fn device(&self) -> &dyn Device {
        &*self.device
    }

    pub(super) fn open<D: Document>(&mut self) -> (D, Fields) {
        let key = key_of(D::NAME);
        let mut fields =
            self.open_fields(&key, D::VERSION, if IS_FULL { D::MIGRATIONS } else { &[] }).unwrap_or_default();
        let document = D::read(&mut fields);
        if let Some(flaw) = fields.flaw {
            self.trouble = Some(Trouble::Unreadable(flaw, key));
        }
        (document, fields)
    }

    pub(super) fn close<D: Document>(&mut self, document: &D, fields: Fields) {
        let text = self.device.print_json(&fields.close(document.write(), D::VERSION));
        self.put(key_of(D::NAME), text);
    }

    fn open_fields(&mut self, key: &str, version: u32, migrations: &[Migration]) -> Option<Fields> {
        let text = self.get(key)?;
        let document = self.device.parse_json(&text).unwrap_or_default();
        Fields::open(document, version, migrations).inspect_err(|&flaw| self.set_aside(key, &text, flaw)).ok()
    }

    fn is_off_limits(&self, key: &str) -> bool {
        self.unsaved.off_limits.iter().any(|own| own == key)
    }

    fn get(&self, key: &str) -> Option<String> {
        match self.unsaved.texts.iter().find(|(own, _)| own == key) {
            Some((_, text)) => Some(text.clone()),
            None if self.is_off_limits(key) => None,
            None => self.device.read(key),
        }
    }

    fn put(&mut self, key: String, text: String) {
        self.unsaved.texts.retain(|(own, _)| *own != key);
        let is_off_limits = self.is_off_limits(&key);
        if !is_off_limits && self.device.write(&key, &text).is_ok() {
            return;
        }
        self.unsaved.texts.push((key, text));
        // Where there is no storage at all, the menu and the result say so, and play is not interrupted.
        if self.is_working() && !is_off_limits {
            self.trouble = Some(Trouble::WriteFailed);
        }
        self.unsaved.has_failed = true;
    }

    /// Moves a damaged document to a key of its own. One that cannot be moved, or that a newer
    /// version will want, stays where it is, and this page does not write there.
    fn set_aside(&mut self, key: &str, text: &str, flaw: Flaw) {
        let aside = format!("{key}.unreadable.{}", self.device.date());
        if flaw == Flaw::Damaged && self.device.write(&aside, text).is_ok() {
            self.device.remove(key);
        } else {
            self.unsaved.off_limits.push(key.to_owned());
        }
        self.trouble = Some(Trouble::Unreadable(flaw, key.to_owned()));
    }
}
