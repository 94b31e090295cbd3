//! The sets of shapes that the player has drawn.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::document::{Document, Fields};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ShapeSet {
    pub id: u32,
    /// The name is empty until the player gives the set one.
    #[serde(default)]
    pub name: String,
    /// The shapes, encoded as in the set's link.
    pub code: String,
}

#[derive(Clone, Default, PartialEq)]
pub struct ShapeSets(pub Vec<ShapeSet>);

impl ShapeSets {
    pub const MOST: usize = 500;

    pub fn get(&self, id: u32) -> Option<&ShapeSet> {
        self.0.iter().find(|set| set.id == id)
    }

    pub(crate) fn with_code(&self, code: &str) -> Option<&ShapeSet> {
        self.0.iter().find(|set| set.code == code)
    }

    /// Returns `id` or, if a set already has it, the next free id.
    pub(crate) fn free_id(&self, mut id: u32) -> u32 {
        while self.get(id).is_some() {
            id = id.wrapping_add(1);
        }
        id
    }

    /// Adds a set unless one has its shapes already.
    pub(crate) fn add(&mut self, set: ShapeSet) {
        if self.with_code(&set.code).is_none() {
            self.0.push(ShapeSet { id: self.free_id(set.id), ..set });
        }
    }
}

impl Document for ShapeSets {
    const NAME: &str = "shapes";

    fn read(fields: &mut Fields) -> ShapeSets {
        ShapeSets(fields.take_list("sets"))
    }

    fn write(&self) -> Value {
        json!({ "sets": self.0 })
    }
}
