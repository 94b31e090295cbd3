//! The server: sockets, storage and time, around the state machines of `tetris-room`. `docs/hosting.md`
//! says how to run it.
//!
//! Each layer of modules uses only the layers below it:
//!
//! 1. `server` starts and stops everything.
//! 2. `web` routes each request.
//! 3. `rooms` and `matchmaking` serve the two kinds of socket.
//! 4. `limits` and `socket` bound what a client can cost.
//! 5. `services` holds what all of those share, and `folders` finds the site and the data.
//! 6. `options`, `store`, `metrics`, `clock` and `network` each stand alone.
//!
//! The program's flags, addresses and database are stable. This crate's Rust items may change in any release.
#![forbid(unsafe_code)]

mod clock;
mod folders;
mod limits;
mod matchmaking;
mod metrics;
mod network;
mod options;
mod rooms;
mod server;
mod services;
mod socket;
pub mod store;
mod web;

pub use self::options::ServerOptions;
pub use self::server::Server;
