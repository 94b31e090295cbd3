//! The match that a tab was in when it was last seen, so that another can offer the way back.

use serde_json::{Value, json};

use super::document::{Document, Fields};
use super::documents::Store;

/// The server holds a seat for about as long.
const HELD_MS: u64 = 60_000;

#[derive(Default)]
pub struct HeldSeat {
    room: Option<String>,
    /// In ms since 1970.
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

    /// Its room's code, while the seat may still be held.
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
