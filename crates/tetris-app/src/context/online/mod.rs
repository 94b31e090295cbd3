//! What the online screens share: connections that reconnect by themselves, and words for what the server says.

mod connection;
mod matchmaker;
mod refusals;
mod submissions;
pub mod words;

pub(crate) use self::connection::ServerConnection;
pub(crate) use self::matchmaker::{Incoming, Matchmaker};
pub use self::refusals::explain;
pub(crate) use self::refusals::{is_temporary, update_if_outdated};
pub(crate) use self::submissions::Submissions;
