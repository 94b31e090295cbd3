//! The server: sockets, storage and time, around the state machines of `tetris-room`. `docs/hosts/hosting.md`
//! says how to run it.
//!
//! Each layer of modules uses only the layers below it:
//!
//! 1. `server` starts and stops everything.
//! 2. `web` routes each request, and `upkeep` has the tasks that run by the clock.
//! 3. `matchmaking` and `events` serve their sockets, by `requests`.
//! 4. `deletions` takes a player out of everything below it.
//! 5. `rooms` serves its socket.
//! 6. `limits` and `socket` bound what a client can cost, `claims` keeps a player to one rated match, and `saver`
//!    stores finished ones.
//! 7. `services` holds what all of those share, and `database` opens the store.
//! 8. `folders` finds the site and the data, and `spool` keeps matches there.
//! 9. `options`, `store`, `metrics`, `health`, `write_behind`, `threads`, `clock` and `network` each stand alone.
//!
//! The program's flags, addresses and database are stable. This crate's Rust items may change in any release.
#![forbid(unsafe_code)]

mod claims;
mod clock;
mod database;
mod deletions;
mod events;
mod folders;
mod health;
mod limits;
mod matchmaking;
mod metrics;
mod network;
mod options;
mod requests;
mod rooms;
mod saver;
mod server;
mod services;
mod socket;
pub mod spool;
pub mod store;
mod threads;
mod upkeep;
mod web;
mod write_behind;

pub use self::database::move_to_postgres;
pub use self::options::ServerOptions;
pub use self::server::Server;
