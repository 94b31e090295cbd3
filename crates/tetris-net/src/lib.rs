//! The protocol for play between people, and a client's side of it, with no sockets and no clock.
//! `docs/contributors/protocol.md` describes it.
//!
//! The bytes of each protocol version are stable. This crate's Rust items may change in any release.
#![forbid(unsafe_code)]

mod client;
pub mod club;
mod contest;
pub mod event;
mod garbage;
mod input;
pub mod matchmaking;
mod names;
mod player_name;
mod refusal;
pub mod room;
mod rules;
mod session;
mod target;
mod text;
pub mod wire;

pub use client::Client;
pub use contest::{Contest, lines_left};
pub use garbage::{Attack, ReceivedAttacks, rows_sent};
pub use input::{BoardInput, ClientInput, Timed};
pub use names::{ClubCode, EventCode, MatchId, RoomCode, Secret};
pub use player_name::{clean_name, clean_program_name, clean_title};
pub use refusal::Refusal;
pub use rules::{Format, GameType, RoomRules};
pub use session::{ClientRound, RemoteBoard, Session};
pub use target::Target;
