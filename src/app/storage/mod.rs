//! What is kept on the device: a few versioned JSON documents in `localStorage`.
//!
//! Every change reads the document afresh before writing it, so that two tabs merge rather than overwrite.

#[cfg(feature = "full")]
pub mod archive;
#[cfg(feature = "full")]
pub mod coach;
pub mod records;
pub mod saved_game;
pub mod settings;

use std::cell::Cell;

use tetris_core::{Config, Ms};
use web_sys::Storage;

use super::dom::window;
use super::{notice, text};
use crate::js::Js;

/// The format of every document, and of the exported file.
pub const VERSION: u32 = 1;

pub trait Document: Default {
    const NAME: &str;

    /// `None` if it is damaged.
    fn read(document: &Js) -> Option<Self>;

    fn write(&self) -> Js;
}

pub fn is_newer(document: &Js) -> bool {
    document.get("version").whole().is_some_and(|version| version > VERSION)
}

pub struct Store {
    /// `None` where merely asking for it throws, as in a sandboxed iframe.
    storage: Option<Storage>,
    /// Documents that could not be written, by name. They last until the page is closed.
    unsaved: Js,
    has_failed: Cell<bool>,
    /// Its config, its time and the number of its inputs.
    last_game_saved: Cell<Option<(Config, Ms, usize)>>,
}

fn key(name: &str) -> String {
    format!("fangkuai.{name}")
}

impl Store {
    pub fn new(unsaved: &Js) -> Store {
        let unsaved = unsaved.clone().present().unwrap_or_else(Js::object);
        Store {
            storage: window().local_storage().ok().flatten(),
            unsaved,
            has_failed: Cell::new(false),
            last_game_saved: Cell::new(None),
        }
    }

    pub fn unsaved(&self) -> Js {
        self.unsaved.clone()
    }

    /// Whether what the player does is being kept, as far as is known.
    pub fn is_working(&self) -> bool {
        self.storage.is_some() && !self.has_failed.get()
    }

    pub fn load<D: Document>(&self) -> D {
        let Some(text) = self.get(D::NAME) else { return D::default() };
        let document = Js::parse(&text).unwrap_or_default();
        let read = (document.get("version").whole() == Some(VERSION)).then(|| D::read(&document)).flatten();
        read.unwrap_or_else(|| {
            self.set_aside(D::NAME, &text, is_newer(&document));
            D::default()
        })
    }

    pub fn update<D: Document>(&self, change: &dyn Fn(&mut D)) -> D {
        let mut document = self.load();
        change(&mut document);
        self.save(&document);
        document
    }

    /// Only for a document that has been loaded since the page opened, so that a damaged one is already set aside.
    pub fn save<D: Document>(&self, document: &D) {
        self.put(D::NAME, &document.write().with("version", VERSION).to_json());
    }

    fn get(&self, name: &str) -> Option<String> {
        match self.unsaved.get(name).string() {
            Some(text) => Some(text).filter(|text| !text.is_empty()),
            None => self.storage.as_ref()?.get_item(&key(name)).ok()?,
        }
    }

    fn put(&self, name: &str, text: &str) {
        let is_off_limits = self.unsaved.get(&key(name)).present().is_some();
        if !is_off_limits && self.try_write(&key(name), text) {
            self.unsaved().with(name, Js::default());
            return;
        }
        self.unsaved().with(name, text);
        // Where there is no storage at all, the menu and the result say so, and play is not interrupted.
        if !self.has_failed.replace(true) && self.storage.is_some() && !is_off_limits {
            notice::warn(text::t("storage.failed"));
        }
    }

    fn try_write(&self, key: &str, text: &str) -> bool {
        self.storage.as_ref().is_some_and(|storage| storage.set_item(key, text).is_ok())
    }

    /// Moves a damaged document to a key of its own. One that cannot be moved, or that a newer
    /// version will want, stays where it is, and this page does not write there.
    fn set_aside(&self, name: &str, text: &str, is_newer: bool) {
        let aside = format!("{}.unreadable.{}", key(name), js_sys::Date::now() as u64);
        if !is_newer && self.try_write(&aside, text) {
            _ = self.storage.as_ref().map(|storage| storage.remove_item(&key(name)));
        } else {
            self.unsaved().with(&key(name), true).with(name, "");
        }
        notice::warn(&text::fill(if is_newer { "storage.newer" } else { "storage.damaged" }, &[&key(name)]));
    }
}
