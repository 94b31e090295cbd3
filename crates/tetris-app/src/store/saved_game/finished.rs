//! The games that were saved and have since ended, so that an exported file does not bring them back as unfinished.

use serde_json::{Value, json};

use crate::store::document::{Document, Fields};

const MOST_IDS: usize = 2000;

/// The games' ids, oldest first.
#[derive(Default)]
pub(super) struct FinishedGames(pub Vec<u32>);

impl FinishedGames {
    pub fn add(&mut self, id: u32) {
        self.0.push(id);
        self.0.drain(..self.0.len().saturating_sub(MOST_IDS));
    }
}

impl Document for FinishedGames {
    const NAME: &str = "finished";

    fn read(fields: &mut Fields) -> FinishedGames {
        FinishedGames(fields.take("ids").unwrap_or_default())
    }

    fn write(&self) -> Value {
        json!({ "ids": self.0 })
    }
}
