//! Whole matches, played here or imported, as they are kept in the database.

use serde::{Deserialize, Serialize};
use tetris_core::MatchRecord;

use super::database::Table;
use super::game_id::{GameId, match_id};
use super::library::Entry;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KeptMatch {
    /// When it was played or, if its file does not say, first imported, in ms since 1970.
    pub at: u64,
    /// The encoded `MatchRecord`, which is decoded only when it is needed.
    pub code: String,
    /// It is `Some` if the player played the match here, in its first seat.
    /// The number is how many pieces of the first round someone else had placed.
    pub borrowed: Option<u32>,
}

impl KeptMatch {
    /// Returns `None` for a match that is damaged, or from a newer version.
    pub fn record(&self) -> Option<MatchRecord> {
        MatchRecord::decode(&self.code).ok()
    }

    /// Makes one of two copies of a match, so that neither a round nor whose it is is lost. Only a series that has grown gets a later date.
    pub(super) fn merge(self, new: KeptMatch) -> KeptMatch {
        let games = |kept: &KeptMatch| {
            kept.record().map_or(0, |record| record.rounds().iter().flat_map(|round| &round.games).count())
        };
        let (own_games, new_games) = (games(&self), games(&new));
        let at = if new.borrowed.is_some() && new_games > own_games { new.at } else { new.at.min(self.at) };
        // Of two copies with the same games, the longer is from an importer that has found more in the file.
        let is_fuller = (new.borrowed.is_some(), new_games, new.code.len())
            >= (self.borrowed.is_some(), own_games, self.code.len());
        KeptMatch {
            at,
            borrowed: self.borrowed.or(new.borrowed),
            code: if is_fuller { new.code } else { self.code },
        }
    }
}

impl Entry for KeptMatch {
    const TABLE: Table = Table::Matches;

    fn id(&self) -> String {
        self.record().map_or_else(|| GameId::of_code(&self.code).0.to_string(), |record| match_id(&record))
    }

    fn at(&self) -> u64 {
        self.at
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RemovedMatch {
    /// When it was removed, in ms since 1970.
    pub at: u64,
    #[serde(rename = "match")]
    pub kept: KeptMatch,
}

impl Entry for RemovedMatch {
    const TABLE: Table = Table::RemovedMatches;

    fn id(&self) -> String {
        self.kept.id()
    }

    fn at(&self) -> u64 {
        self.at
    }
}
