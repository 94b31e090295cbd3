//! The changes that an event is made of. The database keeps each as JSON, so their names must not change.

use serde::{Deserialize, Serialize};

use crate::names::MatchId;

/// A time in ms since 1970.
pub type Date = i64;
/// Entrants are numbered from 0, in the order in which they first entered.
pub type EntrantId = usize;
/// Fixtures are numbered from 0, in the order in which they were paired.
pub type FixtureId = usize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogEntry {
    pub at: Date,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Change {
    /// An id that is known is of someone who comes back, or takes a new name.
    Entered {
        id: EntrantId,
        name: String,
        rating: u16,
        is_program: bool,
    },
    Left(EntrantId),
    /// The organiser has removed the entrant, who cannot come back.
    Removed(EntrantId),
    /// The entrant has deleted what the server held of them.
    Deleted(EntrantId),
    /// A knockout's seeds are listed, from the best, so that its bracket outlasts the deletion of a rating.
    Started(Vec<EntrantId>),
    /// In a knockout, `slot` is the fixture's place in the bracket.
    Paired {
        players: [EntrantId; 2],
        slot: Option<usize>,
    },
    Decided(FixtureId, Outcome),
    Ended,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// Which of the fixture's two players won, if either did.
    pub winner: Option<u8>,
    pub basis: Basis,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Basis {
    /// The stored match, and the rounds that each player won.
    Played(MatchId, [u8; 2]),
    /// One of the two did not come, or both.
    Absence,
    /// The organiser has set the result.
    Ruling,
}

impl Outcome {
    pub fn walkover(winner: Option<u8>) -> Outcome {
        Outcome { winner, basis: Basis::Absence }
    }
}
