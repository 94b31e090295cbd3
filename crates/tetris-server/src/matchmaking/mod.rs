//! The matchmaking socket: the queue for quick matches, the ladder, and players' requests to the database.
//!
//! `connection` uses `overviews` and `queue`, which uses `client`.

mod client;
mod connection;
mod overviews;
mod queue;

pub use self::connection::Matchmaker;
