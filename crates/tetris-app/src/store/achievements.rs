//! The goals that the player has met.

use serde_json::{Value, json};

use super::document::{Document, Fields};

#[derive(Default)]
pub struct Achievements {
    /// The goals that the player has been told of, by name. They stay met when the games that met them are gone.
    pub met: Vec<String>,
    /// Whether the player has opened a review. No other document tells of that.
    pub has_reviewed: bool,
}

impl Achievements {
    pub fn has(&self, name: &str) -> bool {
        self.met.iter().any(|met| met == name)
    }

    pub(crate) fn add(&mut self, name: &str) {
        if !self.has(name) {
            self.met.push(name.to_owned());
        }
    }

    pub(super) fn merge(&mut self, other: Achievements) {
        other.met.iter().take(100).for_each(|name| self.add(name));
        self.has_reviewed |= other.has_reviewed;
    }
}

impl Document for Achievements {
    const NAME: &str = "achievements";

    fn read(fields: &mut Fields) -> Achievements {
        Achievements {
            met: fields.take_list("met"),
            has_reviewed: fields.take("hasReviewed").unwrap_or(false),
        }
    }

    fn write(&self) -> Value {
        json!({ "met": self.met, "hasReviewed": self.has_reviewed })
    }
}
