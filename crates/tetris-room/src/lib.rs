//! Rooms and the queue for quick matches, as plain state machines: `(message, now) → messages`.
//! Sockets, storage and the clock are left to the server, so that tests can play thousands of matches.
//!
//! This crate is internal to the server, and its items may change in any release.
#![forbid(unsafe_code)]

mod board;
mod output;
mod queue;
mod room;
mod round;
mod secret_hash;
mod server_bot;
mod server_match;
mod simple_bot;
mod types;

pub use output::{MatchReport, RoomOutput};
pub use queue::{MatchQueue, RatedPlayer};
pub use room::{Room, RoomConfig};
pub use round::GarbageTotals;
pub use secret_hash::SecretHash;
pub use simple_bot::SimpleBot;
pub use types::{ConnectionId, ServerTime};
