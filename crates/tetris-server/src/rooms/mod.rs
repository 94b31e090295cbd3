//! Runs the state machines of `tetris-room` on real sockets and a real clock. Each room has a lock and a
//! timer of its own, so none waits for another.
//!
//! `connection` and `live` use `registry`, which uses `open_room`.

mod connection;
mod live;
mod open_room;
mod registry;

pub use self::connection::serve;
pub use self::live::{keep_marking_fixtures, keep_renewing_claims};
pub use self::registry::Rooms;
