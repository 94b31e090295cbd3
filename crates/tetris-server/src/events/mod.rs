//! Runs the directors of `tetris-room` on real sockets and the database. Each open event has a task of its own.
//!
//! `connection` uses `registry`, which uses `open_event`.

mod connection;
mod open_event;
mod registry;

pub use self::connection::serve;
pub use self::registry::Events;
