//! A device whose storage is in memory, and whose date and chance never change.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use tetris_app::{Device, WriteFailed};

#[derive(Default)]
pub struct Memory(RefCell<BTreeMap<String, String>>);

impl Memory {
    pub fn new() -> Rc<Memory> {
        Rc::default()
    }
}

impl Device for Memory {
    fn date(&self) -> u64 {
        1_800_000_000_000
    }

    fn random(&self) -> u32 {
        7
    }

    fn has_storage(&self) -> bool {
        true
    }

    fn keys(&self) -> Vec<String> {
        self.0.borrow().keys().cloned().collect()
    }

    fn read(&self, key: &str) -> Option<String> {
        self.0.borrow().get(key).cloned()
    }

    fn write(&self, key: &str, text: &str) -> Result<(), WriteFailed> {
        self.0.borrow_mut().insert(key.into(), text.into());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.0.borrow_mut().remove(key);
    }

    fn has_server(&self) -> bool {
        false
    }

    fn is_hidden(&self) -> bool {
        false
    }

    fn remember(&self, _note: &str) {}

    fn recall(&self) -> Option<String> {
        None
    }
}
