//! The matchmaking socket: the queue for quick matches, the ladder, clubs, and players' requests to the database.
//!
//! `connection` uses `clubs`, `organising`, `overviews` and `queue`, which uses `client`.

mod client;
mod clubs;
mod connection;
mod organising;
mod overviews;
mod queue;

pub use self::connection::Matchmaker;
