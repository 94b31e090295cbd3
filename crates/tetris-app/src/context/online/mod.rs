//! What the online screens share: a connection that reconnects by itself, and the words for the server's refusals.

mod connection;

use tetris_net::Refusal;
use tetris_play::words::{Message, text};

pub(crate) use self::connection::ServerConnection;

/// Puts a refusal into words. Refusals that only a faulty client can get share one general message.
pub(crate) fn explain(refusal: Refusal) -> Message {
    let general = || text::ONLINE_REFUSED.with([refusal.name().into()]);
    text::SERVER_GROUP.find(refusal.name()).map_or_else(general, Message::from)
}

/// Whether the refusal is temporary, so that it is worth reconnecting automatically.
pub(crate) fn is_temporary(refusal: Refusal) -> bool {
    use Refusal::*;
    matches!(
        refusal,
        TooFast | Silent | Unread | ServerFull | TooManyConnections | Closing | WrongToken | Restarted
    )
}
