//! The clubs and events that the player is in or has made, with the secrets of those that they organise.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_net::club::Table;
use tetris_net::{ClubCode, Secret};

use super::document::{Document, Fields};

/// So many are kept of those that are gone, or that the player has only taken part in.
const MAX_PASSING: usize = 10;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Bookmark {
    /// A club's code, or an event's.
    pub code: String,
    pub title: String,
    /// The organiser's secret, in hexadecimal, once the server has accepted it.
    pub organiser: Option<String>,
    /// Whether it is a club that the player's games are entered in.
    #[serde(default)]
    pub is_member: bool,
    /// The server has said that it has no such thing. The secret is kept, since the server may have had the wrong database.
    #[serde(default)]
    pub is_missing: bool,
}

impl Bookmark {
    fn is_passing(&self) -> bool {
        self.is_missing || self.organiser.is_none() && !self.is_member
    }
}

#[derive(Default)]
pub struct Bookmarks {
    /// From the oldest.
    pub places: Vec<Bookmark>,
    /// Games that ended up to this date have been entered in the tables, or will never be.
    pub(crate) entered_until: u64,
}

impl Bookmarks {
    pub(crate) fn find(&self, code: &str) -> Option<&Bookmark> {
        self.places.iter().find(|own| own.code == code)
    }

    pub(crate) fn organiser(&self, code: &str) -> Option<Secret> {
        Secret::from_hex(self.find(code)?.organiser.as_ref()?)
    }

    /// Adds a bookmark, or brings it up to date. A secret that is known is never given up.
    pub(crate) fn put(&mut self, new: Bookmark) {
        match self.places.iter_mut().find(|own| own.code == new.code) {
            Some(own) => *own = Bookmark { organiser: own.organiser.take().or(new.organiser), ..new },
            None => self.places.push(new),
        }
        let excess = self.places.iter().filter(|own| own.is_passing()).count().saturating_sub(MAX_PASSING);
        self.places.extract_if(.., |own| own.is_passing()).take(excess).for_each(drop);
    }

    pub(crate) fn mark_missing(&mut self, code: &str) {
        if let Some(own) = self.find(code).cloned() {
            self.put(Bookmark { is_member: false, is_missing: true, ..own });
        }
    }

    /// Notes that the player is in no club that has this table.
    pub(crate) fn leave_table(&mut self, table: Table) {
        let daily = ClubCode::daily();
        let has_table = |own: &&mut Bookmark| table == Table::Daily || own.code != daily.as_str();
        self.places.iter_mut().filter(has_table).for_each(|own| own.is_member = false);
    }

    /// Keeps only the organiser's secrets, which a server does not tie to the player.
    pub(crate) fn leave_all(&mut self) {
        self.places.retain(|own| own.organiser.is_some());
        self.places.iter_mut().for_each(|own| own.is_member = false);
    }

    /// The tables that the player's games may be entered in.
    pub(crate) fn tables(&self) -> &'static [Table] {
        let clubs =
            self.places.iter().filter(|own| own.is_member).filter_map(|own| ClubCode::parse(&own.code));
        match clubs.map(|code| code.is_daily()).min() {
            None => &[],
            Some(true) => &[Table::Daily],
            Some(false) => &Table::ALL,
        }
    }

    /// `date` is today's, since games from before a player was a member here are not theirs to enter now.
    pub(super) fn merge(&mut self, other: Bookmarks, date: u64) {
        if self.tables().is_empty() && !other.tables().is_empty() {
            self.entered_until = date;
        }
        for theirs in other.places {
            let is_member = theirs.is_member || self.find(&theirs.code).is_some_and(|own| own.is_member);
            self.put(Bookmark { is_member, ..theirs });
        }
    }
}

impl Document for Bookmarks {
    const NAME: &str = "bookmarks";

    fn read(fields: &mut Fields) -> Bookmarks {
        Bookmarks {
            places: fields.take_list("places"),
            entered_until: fields.take("enteredUntil").unwrap_or(0),
        }
    }

    fn write(&self) -> Value {
        json!({ "places": self.places, "enteredUntil": self.entered_until })
    }
}
