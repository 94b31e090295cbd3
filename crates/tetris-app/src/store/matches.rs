//! Whole matches, played here or imported, as they are kept in the database.

use serde::{Deserialize, Serialize};
use tetris_core::{MatchRecord, Round};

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

    /// Makes one of two copies of a match, so that neither a round, nor its first date, nor whose it is, is lost.
    pub(super) fn merge(self, new: KeptMatch) -> KeptMatch {
        let rounds = |kept: &KeptMatch| kept.record().map_or(0, |record| record.rounds().len());
        let (own_rounds, new_rounds) = (rounds(&self), rounds(&new));
        if own_rounds > new_rounds || self.borrowed.is_some() && new.borrowed.is_none() {
            return self;
        }
        let at = if new_rounds > own_rounds { new.at } else { new.at.min(self.at) };
        KeptMatch { at, borrowed: self.borrowed.or(new.borrowed), code: new.code }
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

/// Returns the same match, with its seats rotated so that `seat` is first.
pub(crate) fn with_first_seat(record: &MatchRecord, seat: usize) -> Option<MatchRecord> {
    fn turned<T: Clone>(items: &[T], first: usize) -> Vec<T> {
        items.iter().cycle().skip(first).take(items.len()).cloned().collect()
    }
    let seats = Some(record.players().len()).filter(|&seats| seat < seats)?;
    let round = |round: &Round| {
        Round::new(turned(&round.games, seat), round.winner.map(|winner| (winner + seats - seat) % seats))
    };
    MatchRecord::new(turned(record.players(), seat), record.rounds().iter().map(round).collect()).ok()
}
