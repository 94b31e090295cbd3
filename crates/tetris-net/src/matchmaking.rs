//! The messages of the matchmaking socket: the queue for quick matches, the ladder, stored matches, clubs, and
//! the making of events.

use serde::{Deserialize, Serialize};

use crate::club::{ClubPlace, ClubRequest, ClubView, EntryId, Table};
use crate::event::NewEvent;
use crate::names::{ClubCode, EventCode, MatchId, RoomCode, Secret};
use crate::refusal::Refusal;

/// An old page connects to this path to be told that it is old, so it keeps its name.
pub const PATH: &str = "api/hall";
/// The most entries in each of an [`Overview`]'s two lists.
pub const MAX_LADDER_ENTRIES: usize = 50;
pub const MAX_LIVE_MATCHES: usize = 10;
/// The most rated matches that two players can have with each other in 24 hours. Any more do not count.
pub const RATED_MATCHES_A_PAIR: u32 = 10;
/// How long after being paired both players must be in their room.
pub const NO_SHOW_MS: u32 = 20_000;

/// A client's first message, which says who the player is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchmakerHello {
    pub key: Secret,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToMatchmaker {
    Pong,
    /// Joins the queue under this name.
    Seek(String),
    StopSeeking,
    /// Asks for a stored match.
    Fetch(MatchId),
    /// Deletes all that the server holds of the player.
    Forget,
    /// Changes the player's name on the ladder and in their clubs.
    Rename(String),
    MakeEvent(Box<NewEvent>),
    /// The client makes up the secret. Asking again with the same one gives the same club.
    MakeClub {
        title: String,
        organiser: Secret,
    },
    Club(ClubRequest),
    /// Enters an encoded replay in this table of each of the player's clubs.
    Submit(Table, String),
    FetchEntry(EntryId),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromMatchmaker {
    Refused(Refusal),
    /// Carries the number of players in the queue. The client must answer with a `Pong`.
    Ping(u32),
    Overview(Overview),
    /// An opponent has been found, and both players are to join this room.
    Paired(RoomCode),
    /// Answers `Fetch` with the encoded match record.
    Match(String),
    Forgotten,
    EventMade(EventCode),
    ClubMade(ClubCode),
    Club(Box<ClubView>),
    /// Answers `Submit` with the player's places today, or says why the game does not count.
    Submitted(Result<Vec<ClubPlace>, Refusal>),
    /// Answers `FetchEntry` with the encoded replay.
    Entry(String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    /// The player's own entry, which is absent until they have played a rated match.
    pub own: Option<LadderEntry>,
    pub ladder: Vec<LadderEntry>,
    pub live: Vec<LiveMatch>,
    /// How many days the server keeps a match.
    pub days_kept: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LadderEntry {
    pub name: String,
    pub rating: u16,
    /// Whether the rating rests on too few matches to be trusted.
    pub is_provisional: bool,
    pub matches: u32,
}

/// A quick match that is being played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LiveMatch {
    pub code: RoomCode,
    /// Each player's name and rating.
    pub players: [(String, u16); 2],
}
