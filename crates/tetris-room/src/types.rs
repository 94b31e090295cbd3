//! What all of the state machines share: how the server names times and connections, and how they refuse.

use tetris_net::Refusal;

/// A time in ms on the server's clock.
pub type ServerTime = u64;

/// Identifies one connection. The server never uses the same id twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectionId(pub u64);

pub(crate) fn require(condition: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if condition { Ok(()) } else { Err(otherwise) }
}
