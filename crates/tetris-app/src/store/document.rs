//! A stored document: how it is versioned, migrated and read field by field.

use tetris_core::{Mode, Replay};

use crate::data::{Object, Plain, Value};

const VERSION: &str = "version";
/// The field that holds what could not be read, as a list of `[path, value]`.
const ASIDE: &str = "aside";

/// Rewrites a document of one version as one of the next.
pub type Migration = fn(&mut Object);

pub trait Document: Default {
    const NAME: &str;
    /// From version 1 to 2, from 2 to 3, and so on. A new field that has a default needs none.
    const MIGRATIONS: &[Migration] = &[];
    const VERSION: u32 = 1 + Self::MIGRATIONS.len() as u32;

    fn read(fields: &mut Fields) -> Self;
    fn write(&self) -> Object;
}

/// Why something cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Flaw {
    Newer,
    Damaged,
}

impl Flaw {
    /// Of an entry that could not be read. A newer build may add modes and replay formats.
    fn of(entry: &Value) -> Flaw {
        let is_newer = |(name, value): &(String, Value)| match value.text() {
            Some(_) if name == "mode" => Mode::read(value).is_none(),
            Some(text) => Replay::decode(text).is_err_and(|error| error.fault.is_newer()),
            None => Flaw::of(value) == Flaw::Newer,
        };
        if entry.object().is_some_and(|fields| fields.0.iter().any(is_newer)) {
            Flaw::Newer
        } else {
            Flaw::Damaged
        }
    }
}

/// A document that is being read. Each field is taken out of it; what is left is written back as it was.
#[derive(Default)]
pub struct Fields {
    unknown: Object,
    aside: Vec<(String, Value)>,
    /// The worst that has been set aside in this reading.
    pub(super) flaw: Option<Flaw>,
}

impl Fields {
    /// Brings a document up to a version. One that the migrations cannot bring there is left for a build that can.
    pub(super) fn open(document: Value, version: u32, migrations: &[Migration]) -> Result<Fields, Flaw> {
        let Value::Object(mut document) = document else { return Err(Flaw::Damaged) };
        let found = u32::read(&document.take(VERSION)).filter(|&found| found > 0).ok_or(Flaw::Damaged)?;
        if found > version {
            return Err(Flaw::Newer);
        }
        for step in found..version {
            migrations.get(step as usize - 1).ok_or(Flaw::Newer)?(&mut document);
        }
        let aside = Vec::read(&document.take(ASIDE)).unwrap_or_default();
        Ok(Fields { unknown: document, aside, flaw: None })
    }

    /// A document's own fields, with its version and all that this build could not read.
    pub(super) fn close(self, mut document: Object, version: u32) -> Value {
        add_missing(&mut document, self.unknown);
        if !self.aside.is_empty() {
            document.set(ASIDE, self.aside.write());
        }
        Value::Object(document.with(VERSION, version.write()))
    }

    /// Keeps what another copy of the document has set aside.
    pub(super) fn adopt_aside(&mut self, other: Fields) {
        for entry in other.aside {
            if !self.aside.contains(&entry) {
                self.aside.push(entry);
            }
        }
    }

    /// `None` if the field is absent or bad. A path such as `handling.das` goes one level down.
    pub fn take<T: Plain>(&mut self, path: &str) -> Option<T> {
        self.take_with(path, T::read)
    }

    pub fn take_with<T>(&mut self, path: &str, read: impl Fn(&Value) -> Option<T>) -> Option<T> {
        let mut taken = None;
        self.sift(path, false, &mut |value| {
            taken.is_none() && read(value).map(|item| taken = Some(item)).is_some()
        });
        taken
    }

    /// Those entries of a list that can be read.
    pub fn take_list<T>(&mut self, path: &str, read: fn(&Value) -> Option<T>) -> Vec<T> {
        let mut items = Vec::new();
        self.sift(path, true, &mut |entry| read(entry).map(|item| items.push(item)).is_some());
        items
    }

    fn remove(&mut self, path: &str) -> Option<Value> {
        Some(match path.split_once('.') {
            Some((outer, inner)) => self.unknown.get_mut(outer)?.object_mut()?.take(inner),
            None => self.unknown.take(path),
        })
    }

    /// Sets aside the values that are not accepted, and offers again those that an older build set aside.
    fn sift(&mut self, path: &str, is_list: bool, accepts: &mut dyn FnMut(&Value) -> bool) {
        let mut values = match self.remove(path).unwrap_or_default() {
            Value::Null => Vec::new(),
            Value::List(entries) if is_list => entries,
            value => vec![value],
        };
        values.retain(|value| !accepts(value));
        self.aside.retain(|(own, value)| own != path || !accepts(value));
        for value in values {
            self.flaw = self.flaw.max(Some(Flaw::of(&value)));
            self.aside.push((path.to_owned(), value));
        }
    }
}

fn add_missing(document: &mut Object, others: Object) {
    let mut missing = Vec::new();
    for (name, other) in others.0 {
        match (document.get_mut(&name), other) {
            (Some(Value::Object(own)), Value::Object(other)) => add_missing(own, other),
            (Some(_), _) => {}
            (None, other) => missing.push((name, other)),
        }
    }
    document.0.append(&mut missing);
}
