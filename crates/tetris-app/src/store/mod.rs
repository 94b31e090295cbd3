//! What is kept on the device: JSON documents, each with its own version, and a database of matches, their reviews and reports, and studies.
//!
//! No write undoes another. A document that tabs share is read afresh before each change, and an unfinished
//! game has a document to itself, which only one screen writes.

pub mod achievements;
pub mod archive;
pub mod bin;
pub mod bookmarks;
pub mod choice;
pub mod coach;
pub mod course;
pub mod daily;
pub mod database;
pub mod device;
mod document;
mod documents;
pub(crate) mod editing;
pub(crate) mod filing;
pub mod game_id;
pub mod held_seat;
pub mod library;
pub mod lost_round;
pub mod matches;
mod merge;
pub mod ownership;
pub mod player;
pub mod rating;
pub mod records;
pub mod reports;
pub mod review_summaries;
pub mod saved_game;
pub mod series;
mod settings;
pub mod shape_sets;
pub(crate) mod starter;
mod startup;
mod storage;
pub mod studies;
pub mod training;

pub use self::document::{Document, Fields, Migration, ReadError};
pub use self::documents::{StorageWarning, Store};
pub use self::filing::merge_rows;
pub(crate) use self::startup::migrate;
pub use self::startup::stored_language;
