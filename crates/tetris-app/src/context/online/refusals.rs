//! What the server's refusals mean for a player.

use tetris_net::Refusal;
use tetris_play::words::{Message, text};

use crate::context::effect::Effect;
use crate::context::state::Context;

/// Puts a refusal into words. Refusals that only a faulty client can get share one general message.
pub fn explain(refusal: Refusal) -> Message {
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

/// Only a screen may call this. A connection in the background must not reload a page on which a game is played.
pub(crate) fn update_if_outdated(cx: &mut Context, refusal: Refusal) {
    if refusal == Refusal::OlderProtocol {
        cx.request(Effect::UpdatePage);
    }
}
