//! The messages of `api/hall`: the queue for quick matches, the ladder, and what the server keeps.

use serde::{Deserialize, Serialize};

use crate::{MatchId, Refusal, RoomCode, Secret};

pub const PATH: &str = "api/hall";
/// Of an overview's two lists.
pub const MAX_LADDER_ENTRIES: usize = 50;
pub const MAX_LIVE_MATCHES: usize = 10;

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
    Fetch(MatchId),
    /// Deletes all that the server holds of the player.
    Forget,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromMatchmaker {
    Refused(Refusal),
    /// With how many are in the queue.
    Ping(u32),
    Overview(Overview),
    /// The room in which the other player is expected.
    Paired(RoomCode),
    /// A match record, as text.
    Match(String),
    Forgotten,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    /// Absent until the player has had a rated match.
    pub own: Option<LadderEntry>,
    pub ladder: Vec<LadderEntry>,
    pub live: Vec<LiveMatch>,
    /// How long a match is kept.
    pub days_kept: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LadderEntry {
    pub name: String,
    pub rating: u16,
    /// It rests on too few matches to be trusted.
    pub is_provisional: bool,
    pub matches: u32,
}

/// A quick match that is being played.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LiveMatch {
    pub code: RoomCode,
    pub players: [(String, u16); 2],
}
