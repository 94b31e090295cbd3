//! A stored document: how it is versioned, migrated and read field by field.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use tetris_core::{Mode, Replay};

const VERSION: &str = "version";
/// The field that holds what could not be read, as a list of `[path, value]`.
const ASIDE: &str = "aside";

pub type Object = Map<String, Value>;

/// Rewrites a document of one version as one of the next.
pub type Migration = fn(&mut Object);

pub trait Document {
    const NAME: &str;
    /// The steps from version 1 to 2, from 2 to 3, and so on. A new field that has a default needs none.
    const MIGRATIONS: &[Migration] = &[];
    const VERSION: u32 = 1 + Self::MIGRATIONS.len() as u32;

    fn read(fields: &mut Fields) -> Self;
    /// Returns the document's fields as an object. Null fields are left out of what is stored.
    fn write(&self) -> Value;
}

/// Why something cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ReadError {
    Newer,
    Damaged,
}

impl ReadError {
    /// Decides why an entry could not be read. An unknown mode or replay format may come from a newer build.
    fn of(entry: &Value) -> ReadError {
        let is_newer = |(name, value): (&String, &Value)| match value.as_str() {
            Some(_) if name == "mode" => Mode::deserialize(value).is_err(),
            Some(text) => Replay::decode(text).is_err_and(|error| error.fault.is_newer()),
            None => ReadError::of(value) == ReadError::Newer,
        };
        if entry.as_object().is_some_and(|fields| fields.iter().any(is_newer)) {
            ReadError::Newer
        } else {
            ReadError::Damaged
        }
    }
}

/// A document that is being read. Each field is taken out of it; what is left is written back as it was.
#[derive(Default)]
pub struct Fields {
    unknown: Object,
    aside: Vec<(String, Value)>,
    /// The worst error among the values that this read has set aside.
    pub(super) read_error: Option<ReadError>,
}

impl Fields {
    /// Migrates a document to `version`. If the migrations cannot bring it there, it is left for a build that can.
    pub(super) fn open(document: Value, version: u32, migrations: &[Migration]) -> Result<Fields, ReadError> {
        let Value::Object(mut document) = document else { return Err(ReadError::Damaged) };
        let found = document
            .remove(VERSION)
            .as_ref()
            .and_then(read::<u32>)
            .filter(|&found| found > 0)
            .ok_or(ReadError::Damaged)?;
        if found > version {
            return Err(ReadError::Newer);
        }
        for step in found..version {
            migrations.get(step as usize - 1).ok_or(ReadError::Newer)?(&mut document);
        }
        let aside = document.remove(ASIDE).as_ref().and_then(read).unwrap_or_default();
        Ok(Fields { unknown: document, aside, read_error: None })
    }

    /// Completes a document for storing, by adding its version and all that this build could not read.
    pub(super) fn close(self, mut document: Value, version: u32) -> Value {
        remove_nulls(&mut document);
        add_missing(&mut document, self.unknown);
        if !self.aside.is_empty() {
            document[ASIDE] = json!(self.aside);
        }
        document[VERSION] = version.into();
        document
    }

    /// Keeps what another copy of the document has set aside.
    pub(super) fn adopt_aside(&mut self, other: Fields) {
        for entry in other.aside {
            if !self.aside.contains(&entry) {
                self.aside.push(entry);
            }
        }
    }

    /// Takes a field, or returns `None` if it is absent or bad. A path such as `handling.das` goes one level down.
    pub fn take<T: DeserializeOwned>(&mut self, path: &str) -> Option<T> {
        self.take_with(path, read)
    }

    pub fn take_if<T: DeserializeOwned>(&mut self, path: &str, is_sound: impl Fn(&T) -> bool) -> Option<T> {
        self.take_with(path, |value| read(value).filter(&is_sound))
    }

    pub fn take_with<T>(&mut self, path: &str, read: impl Fn(&Value) -> Option<T>) -> Option<T> {
        let mut taken = None;
        self.sift(path, false, &mut |value| {
            taken.is_none() && read(value).map(|item| taken = Some(item)).is_some()
        });
        taken
    }

    /// Takes the entries of a list that can be read, and sets the others aside.
    pub fn take_list<T: DeserializeOwned>(&mut self, path: &str) -> Vec<T> {
        self.take_list_if(path, |_| true)
    }

    pub fn take_list_if<T: DeserializeOwned>(&mut self, path: &str, is_sound: fn(&T) -> bool) -> Vec<T> {
        let mut items = Vec::new();
        self.sift(path, true, &mut |entry| {
            read(entry).filter(is_sound).map(|item| items.push(item)).is_some()
        });
        items
    }

    /// Takes the fields of an object that can be read. The others are written back as they were.
    pub fn take_entries<T: DeserializeOwned>(&mut self, path: &str) -> BTreeMap<String, T> {
        let (mut entries, mut object) = (BTreeMap::new(), self.take::<Object>(path).unwrap_or_default());
        object.retain(|name, value| read(value).map(|item| entries.insert(name.clone(), item)).is_none());
        self.unknown.insert(path.to_owned(), Value::Object(object));
        entries
    }

    fn remove(&mut self, path: &str) -> Option<Value> {
        match path.split_once('.') {
            Some((outer, inner)) => self.unknown.get_mut(outer)?.as_object_mut()?.remove(inner),
            None => self.unknown.remove(path),
        }
    }

    /// Sets aside the values that are not accepted, and offers again those that an older build set aside.
    fn sift(&mut self, path: &str, is_list: bool, accepts: &mut dyn FnMut(&Value) -> bool) {
        let mut values = match self.remove(path).unwrap_or_default() {
            Value::Null => Vec::new(),
            Value::Array(entries) if is_list => entries,
            value => vec![value],
        };
        values.retain(|value| !accepts(value));
        self.aside.retain(|(own, value)| own != path || !accepts(value));
        for value in values {
            self.read_error = self.read_error.max(Some(ReadError::of(&value)));
            self.aside.push((path.to_owned(), value));
        }
    }
}

fn read<T: DeserializeOwned>(value: &Value) -> Option<T> {
    T::deserialize(value).ok()
}

/// Drops null fields, since an absent field reads the same and takes no room.
fn remove_nulls(value: &mut Value) {
    match value {
        Value::Object(fields) => {
            fields.retain(|_, field| !field.is_null());
            fields.values_mut().for_each(remove_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(remove_nulls),
        _ => {}
    }
}

fn add_missing(document: &mut Value, others: Object) {
    let Value::Object(document) = document else { return };
    for (name, other) in others {
        match (document.get_mut(&name), other) {
            (Some(own), Value::Object(other)) => add_missing(own, other),
            (Some(_), _) => {}
            (None, other) => _ = document.insert(name, other),
        }
    }
}
