//! What a player reads. The model speaks in [`Message`]s, which a [`Catalog`] puts into a language when they are shown.

mod catalog;
pub mod format;
mod language;
mod message;
mod status;
pub mod text;

pub use self::catalog::{Catalog, JsonCatalog, Number};
pub use self::language::Language;
pub use self::message::{Group, Message, Text};
pub use self::status::{Status, Tone};
