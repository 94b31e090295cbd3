//! Text under keys, on storage that may be missing or full, and that other tabs write to.

use std::rc::Rc;

use serde_json::Value;

use super::device::{Device, WriteFailed};
use super::merge::merge;

/// A write that has failed, and will be tried again.
#[derive(Clone)]
struct Pending {
    key: String,
    /// What storage held when `text` was made from it.
    base: Option<String>,
    text: String,
}

#[derive(Clone)]
pub(super) struct Storage {
    pub device: Rc<dyn Device>,
    pending: Vec<Pending>,
    /// The keys that hold something which this build cannot read, and must not write over.
    off_limits: Vec<String>,
}

impl Storage {
    pub fn new(device: Rc<dyn Device>) -> Storage {
        Storage { device, pending: Vec::new(), off_limits: Vec::new() }
    }

    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    pub fn leave_alone(&mut self, key: &str) {
        self.off_limits.push(key.to_owned());
    }

    pub fn is_off_limits(&self, key: &str) -> bool {
        self.off_limits.iter().any(|own| own == key)
    }

    fn stored(&self, key: &str) -> Option<String> {
        self.device.read(key).filter(|_| !self.is_off_limits(key))
    }

    pub fn keys(&self) -> Vec<String> {
        let mut keys = self.device.keys();
        for Pending { key, .. } in &self.pending {
            if !keys.contains(key) {
                keys.push(key.clone());
            }
        }
        keys
    }

    /// Reads a key, merging what this page could not write with what other tabs have written since.
    pub fn get(&self, key: &str) -> Option<String> {
        let stored = self.stored(key);
        let Some(Pending { base, text, .. }) = self.pending.iter().find(|own| own.key == key) else {
            return stored;
        };
        if stored == *base {
            return Some(text.clone());
        }
        let parse = |text: Option<&str>| text.and_then(|text| text.parse::<Value>().ok()).unwrap_or_default();
        Some(merge(&parse(base.as_deref()), parse(Some(text)), parse(stored.as_deref())).to_string())
    }

    /// Writes a key. If that fails, the text is kept in memory for as long as the page is open.
    pub fn put(&mut self, key: &str, text: String) -> Result<(), WriteFailed> {
        self.abandon(key);
        let outcome = if self.is_off_limits(key) { Err(WriteFailed) } else { self.device.write(key, &text) };
        if outcome.is_err() {
            self.pending.push(Pending { key: key.to_owned(), base: self.stored(key), text });
        }
        outcome
    }

    /// Stops retrying a failed write of this key.
    pub fn abandon(&mut self, key: &str) {
        self.pending.retain(|own| own.key != key);
    }

    pub fn remove(&mut self, key: &str) {
        self.abandon(key);
        if !self.is_off_limits(key) {
            self.device.remove(key);
        }
    }

    pub fn retry(&mut self) {
        for _ in 0..self.pending.len() {
            // A write that fails again goes to the back of the queue.
            let key = self.pending[0].key.clone();
            _ = self.put(&key, self.get(&key).unwrap_or_default());
        }
    }
}
