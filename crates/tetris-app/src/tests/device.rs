use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::{Device, WriteFailed};

/// A device in memory, which several tabs can share.
#[derive(Default)]
pub struct FakeDevice {
    pub storage: RefCell<BTreeMap<String, String>>,
    pub is_full: Cell<bool>,
    /// How many bytes have been read and written.
    pub traffic: Cell<usize>,
    /// How far the clock has been put forward, in ms.
    pub skew: Cell<i64>,
    pub has_server: Cell<bool>,
    /// The note of `Device::remember`. One is enough, since only one of a device's tabs is ever in a room.
    pub note: RefCell<Option<String>>,
    /// Two devices that are to have different keys must begin at different counts.
    pub ticks: Cell<u32>,
}

impl FakeDevice {
    /// Returns a device that stores these documents, each given as its name and its text.
    pub fn with(documents: &[(&str, &str)]) -> Rc<FakeDevice> {
        let storage =
            documents.iter().map(|(name, text)| (format!("fangkuai.{name}"), text.trim().to_string()));
        Rc::new(FakeDevice { storage: RefCell::new(storage.collect()), ..FakeDevice::default() })
    }

    /// Returns a device with a copy of the storage, which can be read without changing this one's.
    pub fn copy(&self) -> Rc<FakeDevice> {
        Rc::new(FakeDevice { storage: self.storage.clone(), ..FakeDevice::default() })
    }

    pub fn document(&self, name: &str) -> serde_json::Value {
        self.read(&format!("fangkuai.{name}")).map_or(serde_json::Value::Null, |text| text.parse().unwrap())
    }

    fn tick(&self) -> u32 {
        self.ticks.replace(self.ticks.get() + 1)
    }
}

impl Device for FakeDevice {
    fn date(&self) -> u64 {
        (1_800_000_000_000 + u64::from(self.tick())).saturating_add_signed(self.skew.get())
    }

    fn random(&self) -> u32 {
        self.tick().wrapping_mul(2_654_435_761)
    }

    fn has_storage(&self) -> bool {
        true
    }

    fn keys(&self) -> Vec<String> {
        self.storage.borrow().keys().cloned().collect()
    }

    fn read(&self, key: &str) -> Option<String> {
        self.storage.borrow().get(key).cloned().inspect(|text| self.traffic.update(|sum| sum + text.len()))
    }

    fn write(&self, key: &str, text: &str) -> Result<(), WriteFailed> {
        if self.is_full.get() {
            return Err(WriteFailed);
        }
        self.traffic.update(|sum| sum + text.len());
        self.storage.borrow_mut().insert(key.into(), text.into());
        Ok(())
    }

    fn remove(&self, key: &str) {
        self.storage.borrow_mut().remove(key);
    }

    fn has_server(&self) -> bool {
        self.has_server.get()
    }

    fn remember(&self, note: &str) {
        self.note.replace(Some(note.into()));
    }

    fn recall(&self) -> Option<String> {
        self.note.borrow().clone()
    }
}
