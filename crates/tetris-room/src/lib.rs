//! Rooms, events and the queue for quick matches, as plain state machines: `(message, now) → messages`.
//! Sockets, storage and the clock are left to the server, so that tests can play thousands of matches.
//!
//! This crate is internal to the server, and its items may change in any release.
#![forbid(unsafe_code)]

mod board;
mod director;
mod entry;
mod handicap;
mod output;
mod queue;
mod report;
mod room;
mod round;
mod secret_hash;
mod server_bot;
mod server_match;
mod simple_bot;
mod types;

pub use director::{Director, FIXTURE_LAPSE_MS, KeyedEntry, Proposal};
pub use entry::{CheckedEntry, check_entry};
pub use output::{MatchClaim, RoomOutput};
pub use queue::{MatchQueue, RatedPlayer, Seeker};
pub use report::{FixtureResult, MatchReport, without_name};
pub use room::{ArrangedFixture, Pairing, Room, RoomConfig, RoomSettings};
pub use round::GarbageTotals;
pub use secret_hash::SecretHash;
pub use server_bot::{BotMove, BotTask};
pub use simple_bot::SimpleBot;
pub use types::{ConnectionId, ServerTime};
