//! The protocol for play between people, and a client's side of it, with no sockets and no clock.
//! `docs/protocol.md` describes it.
//!
//! The bytes of each protocol version are stable. This crate's Rust items may change in any release.
#![forbid(unsafe_code)]

mod client;
mod garbage;
mod input;
pub mod matchmaking;
mod names;
mod player_name;
mod refusal;
pub mod room;
mod rules;
mod session;
mod text;
pub mod wire;

pub use client::Client;
pub use garbage::{Attack, ReceivedAttacks, rows_sent};
pub use input::{BoardInput, ClientInput, Timed};
pub use names::{MatchId, RoomCode, Secret};
pub use player_name::{clean_name, clean_program_name};
pub use refusal::Refusal;
pub use rules::{GameType, RoomRules};
pub use session::{ClientRound, RemoteBoard, Session};
