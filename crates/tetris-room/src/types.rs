//! How the server names times and connections to a room or to the queue.

/// A time in ms on the server's clock.
pub type ServerTime = u64;

/// Identifies one connection. The server never uses the same id twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectionId(pub u64);
