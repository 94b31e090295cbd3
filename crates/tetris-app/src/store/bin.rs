//! What the player has replaced or thrown away, other than games, kept so that it can be brought back.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_play::settings::Settings;

use super::coach::{Coach, Puzzle};
use super::document::{Document, Fields};
use super::documents::Store;
use super::shape_sets::{ShapeSet, ShapeSets};

/// The limit is for each kind of thing, so that many of one kind push out none of another.
const MOST_OF_A_KIND: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "(String, Value)", into = "(String, Value)")]
pub enum Discarded {
    Settings(Box<Settings>),
    Shapes(ShapeSet),
    Puzzle(Box<Puzzle>),
}

/// A thing is stored as its kind and its content. Settings keep their version, as their own document does.
impl From<Discarded> for (String, Value) {
    fn from(thing: Discarded) -> (String, Value) {
        match thing {
            Discarded::Settings(settings) => {
                ("Settings".into(), Fields::default().close(settings.write(), Settings::VERSION))
            }
            Discarded::Shapes(set) => ("Shapes".into(), json!(set)),
            Discarded::Puzzle(puzzle) => ("Puzzle".into(), json!(puzzle)),
        }
    }
}

impl TryFrom<(String, Value)> for Discarded {
    type Error = &'static str;

    fn try_from((kind, content): (String, Value)) -> Result<Discarded, &'static str> {
        let thing = match kind.as_str() {
            "Settings" => Fields::open(content, Settings::VERSION, Settings::MIGRATIONS)
                .ok()
                .map(|mut fields| Discarded::Settings(Box::new(Settings::read(&mut fields)))),
            "Shapes" => ShapeSet::deserialize(&content).ok().map(Discarded::Shapes),
            "Puzzle" => Box::deserialize(&content).ok().map(Discarded::Puzzle),
            _ => None,
        };
        thing.ok_or("not a thing that can be in the bin")
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Item {
    pub id: u32,
    /// When it was put in the bin, in ms since 1970.
    pub at: u64,
    pub thing: Discarded,
}

/// The discarded items, oldest first.
#[derive(Default)]
pub struct Bin(pub Vec<Item>);

impl Bin {
    fn has_room_for(&self, thing: &Discarded) -> bool {
        self.0.iter().filter(|own| discriminant(&own.thing) == discriminant(thing)).count() < MOST_OF_A_KIND
    }

    /// Adds another bin's items where there is room, so that they push out none of this bin's.
    pub(super) fn merge(&mut self, other: Bin) {
        for item in other.0.into_iter().rev() {
            if self.has_room_for(&item.thing) && self.0.iter().all(|own| own.thing != item.thing) {
                self.0.insert(0, item);
            }
        }
    }

    fn add(&mut self, item: Item) {
        self.0.retain(|own| own.thing != item.thing);
        let is_of_kind = |own: &Item| discriminant(&own.thing) == discriminant(&item.thing);
        if !self.has_room_for(&item.thing)
            && let Some(oldest) = self.0.iter().position(is_of_kind)
        {
            self.0.remove(oldest);
        }
        self.0.push(item);
    }
}

impl Document for Bin {
    const NAME: &str = "bin";

    fn read(fields: &mut Fields) -> Bin {
        Bin(fields.take_list("items"))
    }

    fn write(&self) -> Value {
        json!({ "items": self.0 })
    }
}

/// Puts a thing in the bin, and returns the id that brings it back. `None` means that the copy was not stored, and
/// the caller must keep the original: on full storage, deleting it could succeed although this write failed.
pub(crate) fn put(store: &mut Store, thing: Discarded) -> Option<u32> {
    let (id, at) = (store.device().random(), store.device().date());
    let (mut bin, fields) = store.open::<Bin>(Bin::NAME);
    bin.add(Item { id, at, thing });
    (store.close(Bin::NAME, &bin, fields).is_ok() || !store.device().has_storage()).then_some(id)
}

/// Replaces the player's preferences, and bins the old ones. Returns their id in the bin, unless nothing has changed.
pub(crate) fn replace_preferences(store: &mut Store, new: Settings) -> Option<u32> {
    let old: Settings = store.load();
    let mut changed = old.clone();
    changed.take_preferences(new);
    if changed == old {
        return None;
    }
    let id = put(store, Discarded::Settings(Box::new(old)))?;
    store.update(|settings: &mut Settings| *settings = changed);
    Some(id)
}

pub(crate) fn bring_back(store: &mut Store, id: u32) {
    let Some(item) = store.load::<Bin>().0.into_iter().find(|item| item.id == id) else { return };
    match item.thing {
        Discarded::Settings(settings) => _ = replace_preferences(store, *settings),
        Discarded::Puzzle(puzzle) => _ = store.update(|coach: &mut Coach| coach.reopen(&puzzle)),
        Discarded::Shapes(set) => {
            store.update(|settings: &mut Settings| settings.shapes.clone_from(&set.code));
            store.update(|sets: &mut ShapeSets| sets.add(set));
        }
    }
    // The item stays in the bin until the restored copy is safely stored.
    if store.is_working() {
        store.update(|bin: &mut Bin| bin.0.retain(|item| item.id != id));
    }
}
