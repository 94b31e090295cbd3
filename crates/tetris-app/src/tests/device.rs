use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use crate::store::database::{Answer, Change, DatabaseFailed, Request, Row, Table};
use crate::store::library::Entry;
use crate::store::merge_rows;
use crate::{Device, WriteFailed};

/// A device in memory, which several tabs can share.
#[derive(Default)]
pub struct FakeDevice {
    pub storage: RefCell<BTreeMap<String, String>>,
    pub database: RefCell<BTreeMap<(Table, String), Row>>,
    /// Writes to storage and to the database then fail.
    pub is_full: Cell<bool>,
    pub is_hidden: Cell<bool>,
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
        Rc::new(FakeDevice {
            storage: self.storage.clone(),
            database: self.database.clone(),
            ..FakeDevice::default()
        })
    }

    pub fn document(&self, name: &str) -> serde_json::Value {
        self.read(&format!("fangkuai.{name}")).map_or(serde_json::Value::Null, |text| text.parse().unwrap())
    }

    /// Returns a table's rows, oldest first.
    fn rows(&self, table: Table) -> Vec<Row> {
        let database = self.database.borrow();
        let mut rows: Vec<_> =
            database.iter().filter(|((own, _), _)| *own == table).map(|(_, row)| row.clone()).collect();
        rows.sort_by_key(|row| row.at);
        rows
    }

    pub fn entries<E: Entry>(&self) -> Vec<E> {
        self.rows(E::TABLE).iter().map(|row| E::from_row(row).unwrap()).collect()
    }

    pub fn carry_out(&self, request: Request) -> Result<Answer, DatabaseFailed> {
        let answer = match request {
            Request::Latest(table, count) => {
                let all = self.rows(table);
                Answer { count: all.len() as u32, rows: all.into_iter().rev().take(count as usize).collect() }
            }
            Request::Get(table, id) => {
                Answer { rows: Vec::from_iter(self.database.borrow().get(&(table, id)).cloned()), count: 0 }
            }
            Request::Write(_) if self.is_full.get() => return Err(DatabaseFailed),
            Request::Write(changes) => Answer {
                rows: Vec::new(),
                count: changes.into_iter().map(|change| u32::from(self.apply(change))).sum(),
            },
        };
        self.traffic.update(|sum| sum + answer.rows.iter().map(|row| row.text.len()).sum::<usize>());
        Ok(answer)
    }

    /// Returns whether the change has put a row in place of another.
    fn apply(&self, change: Change) -> bool {
        let mut database = self.database.borrow_mut();
        let kept = database.remove(&(change.target().0, change.target().1.to_owned()));
        let Change::Put(table, row) = change else { return false };
        let merged = kept.map(|kept| merge_rows(table, kept, &row));
        database.insert((table, row.id.clone()), merged.clone().unwrap_or(row));
        merged.is_some()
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

    fn is_hidden(&self) -> bool {
        self.is_hidden.get()
    }

    fn remember(&self, note: &str) {
        self.note.replace(Some(note.into()));
    }

    fn recall(&self) -> Option<String> {
        self.note.borrow().clone()
    }
}
