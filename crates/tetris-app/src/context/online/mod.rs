//! What the screens for play between people share: a connection that mends itself, and the words for a refusal.

mod connection;

use tetris_net::Refusal;
use tetris_play::words::{Message, text};

pub(crate) use self::connection::ServerConnection;

/// Those that only a faulty program is given have no words of their own.
pub(crate) fn explain(refusal: Refusal) -> Message {
    let general = || text::ONLINE_REFUSED.with([refusal.name().into()]);
    text::SERVER_GROUP.find(refusal.name()).map_or_else(general, Message::from)
}

/// Whether the connection that it ends is worth opening again by itself.
pub(crate) fn is_passing(refusal: Refusal) -> bool {
    use Refusal::*;
    matches!(
        refusal,
        TooFast | Silent | Unread | ServerFull | TooManyConnections | Closing | WrongToken | Restarted
    )
}
