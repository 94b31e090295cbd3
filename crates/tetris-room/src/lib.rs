//! Rooms and the queue for quick matches, as plain state machines: `(message, now) → messages`.
//! Sockets, storage and the clock are the server's.
//!
//! This crate is internal to the server, and its items may change in any release.
#![forbid(unsafe_code)]

mod board;
mod queue;
mod room;
mod round;
mod secret_hash;
mod server_bot;
mod server_match;
mod simple_bot;

pub use queue::{MatchQueue, RatedPlayer};
pub use room::{MatchReport, Room, RoomConfig, RoomOutput};
pub use round::GarbageTotals;
pub use secret_hash::SecretHash;
pub use simple_bot::SimpleBot;

/// In ms, on the server's clock.
pub type ServerTime = u64;

/// One connection. No two have the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectionId(pub u64);
