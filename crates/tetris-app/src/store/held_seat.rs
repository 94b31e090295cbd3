//! The match that a tab was in when it was last seen, so that another tab can offer to rejoin it.

use serde_json::{Value, json};

use super::document::{Document, Fields};
use super::documents::Store;

/// The server holds an absent player's seat for about this long.
pub(crate) const HELD_MS: u64 = 60_000;

#[derive(Default)]
pub struct HeldSeat {
    room: Option<String>,
    /// When the tab was last seen in the match, in ms since 1970.
    at: u64,
}

impl HeldSeat {
    pub(crate) fn note(store: &mut Store, room: &str) {
        let at = store.device().date();
        _ = store.save(HeldSeat::NAME, &HeldSeat { room: Some(room.into()), at });
    }

    pub(crate) fn give_up(store: &mut Store) {
        store.remove(HeldSeat::NAME);
    }

    /// Returns the room's code, if the server may still be holding the seat.
    pub(crate) fn find(store: &mut Store) -> Option<String> {
        let HeldSeat { room, at } = store.load();
        let is_held = store.device().date().abs_diff(at) < HELD_MS && store.device().has_server();
        if room.is_some() && !is_held {
            HeldSeat::give_up(store);
        }
        room.filter(|_| is_held)
    }
}

impl Document for HeldSeat {
    const NAME: &str = "seat";

    fn read(fields: &mut Fields) -> HeldSeat {
        HeldSeat { room: fields.take("room"), at: fields.take("at").unwrap_or(0) }
    }

    fn write(&self) -> Value {
        json!({ "room": self.room, "at": self.at })
    }
}
