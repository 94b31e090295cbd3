//! What is kept on the device: JSON documents, each with its own version.
//!
//! No write undoes another. A document that tabs share is read afresh before each change, and an unfinished
//! game has a document to itself, which only one screen writes.

pub mod archive;
pub mod bin;
pub mod choice;
pub mod coach;
pub mod course;
pub mod daily;
pub mod device;
mod document;
mod documents;
pub mod held_seat;
pub mod matches;
mod merge;
pub mod player;
pub mod records;
pub mod review_summaries;
pub mod saved_game;
pub mod series;
mod settings;
pub mod shape_sets;
pub(crate) mod starter;
mod startup;
mod storage;
pub mod training;

pub use self::document::{Document, Fields, Migration, ReadError};
pub use self::documents::{StorageWarning, Store};
pub(crate) use self::startup::migrate;
pub use self::startup::stored_language;
