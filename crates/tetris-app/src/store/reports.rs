//! What the engine has made of a match's rounds. It can always be worked out again, so it is not exported.

use serde::{Deserialize, Serialize};
use tetris_coach::report::Analysis;

use super::database::Table;
use super::game_id::GameId;
use super::library::Entry;

/// Raise this whenever an analysis or an accuracy would come out differently. Reports are then made again.
const EDITION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredRound {
    /// The seats are in the order of these, which may not be that of every copy of the match.
    pub games: [GameId; 2],
    pub analysis: Analysis,
    /// Each seat's accuracy in tenths of a percent, once its game has been reviewed.
    pub accuracy: [Option<u32>; 2],
}

impl StoredRound {
    /// Returns the round with its seats in this order, if these are its games.
    fn seated_as(&self, games: [GameId; 2]) -> Option<StoredRound> {
        let [first, second] = self.accuracy;
        let swapped =
            || StoredRound { games, analysis: self.analysis.clone().swapped(), accuracy: [second, first] };
        if self.games == games {
            Some(self.clone())
        } else {
            (self.games == [games[1], games[0]]).then(swapped)
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StoredReport {
    #[serde(rename = "match")]
    match_id: String,
    at: u64,
    edition: u32,
    rounds: Vec<StoredRound>,
}

impl StoredReport {
    /// Makes a report of one round, which joins those that are stored already.
    pub fn of_round(match_id: String, at: u64, round: StoredRound) -> StoredReport {
        StoredReport { match_id, at, edition: EDITION, rounds: vec![round] }
    }

    pub fn round(&self, games: [GameId; 2]) -> Option<StoredRound> {
        self.rounds.iter().filter(|_| self.edition == EDITION).find_map(|round| round.seated_as(games))
    }

    pub(super) fn merge(mut self, new: StoredReport) -> StoredReport {
        if self.edition != new.edition {
            return if self.edition > new.edition { self } else { new };
        }
        for mut round in new.rounds {
            if let Some(old) = self.round(round.games) {
                round.accuracy = [0, 1].map(|seat| round.accuracy[seat].or(old.accuracy[seat]));
            }
            self.rounds.retain(|old| old.seated_as(round.games).is_none());
            self.rounds.push(round);
        }
        self
    }
}

impl Entry for StoredReport {
    const TABLE: Table = Table::Reports;

    fn id(&self) -> String {
        self.match_id.clone()
    }

    fn at(&self) -> u64 {
        self.at
    }
}
