//! The engine and the importer, as the model sees them. Each runs in a worker, so the page never waits for it.

mod bot;
mod graded;
pub mod habit;
pub mod own_opener;
pub mod picture;
mod query;
mod requests;
pub mod search;
pub mod upload;

pub use self::bot::{BotLevel, BotSettings};
pub use self::graded::{Graded, Remarks, Variation, VariationMove};
pub(crate) use self::query::Query;
pub use self::query::Reply;
pub use self::requests::{Answer, DataFile, Deal, PerfectClear, Request, RequestId};
