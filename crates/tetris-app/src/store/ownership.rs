//! Whose a past game is. Only the player's own games count toward their puzzles and insights.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tetris_core::{MatchRecord, Player};

use super::document::{Document, Fields};
use super::matches::KeptMatch;

const MOST_NAMES: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The player placed every piece but the first `borrowed`.
    Player {
        borrowed: u32,
    },
    Other,
}

/// The seat that the player had in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OwnSeat {
    /// They played it here, in the first seat. Someone else had placed `borrowed` pieces of the first round.
    Played { borrowed: u32 },
    /// This seat has one of the names that they have elsewhere, or is that of a capture that they have brought.
    Named(usize),
}

impl OwnSeat {
    pub const FIRST: OwnSeat = OwnSeat::Played { borrowed: 0 };

    pub fn seat(self) -> usize {
        match self {
            OwnSeat::Played { .. } => 0,
            OwnSeat::Named(seat) => seat,
        }
    }

    pub fn owner(own: Option<OwnSeat>, round: usize, seat: usize) -> Owner {
        match own.filter(|own| own.seat() == seat) {
            Some(OwnSeat::Played { borrowed }) if round == 0 => Owner::Player { borrowed },
            Some(_) => Owner::Player { borrowed: 0 },
            None => Owner::Other,
        }
    }
}

/// The side of an imported match that a puzzle or a review was made from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    #[serde(rename = "match")]
    pub match_id: String,
    pub name: String,
}

/// What the player has said of imported matches: which names are theirs, and which matches they have removed.
#[derive(Default)]
pub struct Claims {
    pub names: Vec<String>,
    /// The ids of the matches that have been removed, and can still be brought back.
    pub(super) removed: Vec<String>,
    /// The matches in an exported file, or those that an earlier release stored here, until they are in the database.
    pub(super) unfiled: Vec<KeptMatch>,
}

impl Claims {
    /// Sets the player's names from typed text, with commas or white space between them.
    pub(crate) fn set_names(&mut self, typed: &str) {
        self.names.clear();
        let is_gap = |symbol: char| symbol.is_whitespace() || ",，、;".contains(symbol);
        typed.split(is_gap).for_each(|name| self.add_name(name));
    }

    pub(crate) fn add_name(&mut self, name: &str) {
        let name = Player::named(name).name;
        if !name.is_empty() && !self.is_own_name(&name) && self.names.len() < MOST_NAMES {
            self.names.push(name);
        }
    }

    fn is_own_name(&self, name: &str) -> bool {
        let folded = |name: &str| name.chars().flat_map(char::to_lowercase).collect::<String>();
        self.names.iter().any(|own| folded(own) == folded(name))
    }

    pub fn named_seat(&self, record: &MatchRecord) -> Option<OwnSeat> {
        record.players().iter().position(|player| self.is_own_name(&player.name)).map(OwnSeat::Named)
    }

    /// Whether what was made from this source is the player's now. What has no source was played here, and always is.
    pub fn includes(&self, source: Option<&Source>) -> bool {
        // A capture has no name.
        source.is_none_or(|source| {
            (source.name.is_empty() || self.is_own_name(&source.name))
                && !self.removed.contains(&source.match_id)
        })
    }
}

impl Document for Claims {
    const NAME: &str = "matches";

    fn read(fields: &mut Fields) -> Claims {
        Claims {
            names: fields.take_list("names"),
            removed: fields.take_list("removed"),
            unfiled: fields.take_list("matches"),
        }
    }

    fn write(&self) -> Value {
        let removed = Some(&self.removed).filter(|ids| !ids.is_empty());
        json!({ "names": self.names, "removed": removed, "matches": self.unfiled })
    }
}
