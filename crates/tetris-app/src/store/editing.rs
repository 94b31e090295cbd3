//! The study that was being edited when the page went, so that a reload can offer it again.
//!
//! It has the study itself, since a page that is closed may not finish its last write to the database.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_study::{Cursor, Study};

use super::document::{Document, Fields};
use super::documents::Store;
use super::studies;

/// A longer code would take too much of the room that the other documents need.
const LONGEST_CODE: usize = 100_000;

#[derive(Serialize, Deserialize)]
struct Note {
    /// The id of its row in the database.
    id: String,
    code: String,
    chapter: usize,
    step: usize,
}

pub struct Editing(Option<Note>);

impl Document for Editing {
    const NAME: &str = "editing";

    fn read(fields: &mut Fields) -> Editing {
        Editing(fields.take("study"))
    }

    fn write(&self) -> Value {
        json!({ "study": self.0 })
    }
}

impl Editing {
    pub(crate) fn note(store: &mut Store, id: &str, study: &Study, Cursor { chapter, step }: Cursor) {
        let note = Note { id: id.to_owned(), code: study.encode(), chapter, step };
        _ = store.save(Editing::NAME, &Editing(Some(note).filter(|note| note.code.len() <= LONGEST_CODE)));
    }

    pub(crate) fn forget(store: &mut Store) {
        store.remove(Editing::NAME);
    }

    pub(crate) fn exists(store: &mut Store) -> bool {
        store.load::<Editing>().0.is_some()
    }

    /// Stores the study afresh, and returns it with its place and its new id.
    pub(crate) fn resume(store: &mut Store) -> Option<(Study, Cursor, String)> {
        let Note { id, code, chapter, step } = store.load::<Editing>().0?;
        let study = Study::decode(&code).ok()?;
        let id = studies::save(store, &study, Some(id));
        Some((study, Cursor { chapter, step }, id))
    }
}
