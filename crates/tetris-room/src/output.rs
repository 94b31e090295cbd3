//! What a room asks the server to do.

use tetris_net::MatchId;
use tetris_net::room::FromRoom;

use crate::report::{FixtureResult, MatchReport};
use crate::round::GarbageTotals;
use crate::secret_hash::SecretHash;
use crate::server_bot::BotTask;
use crate::types::ConnectionId;

#[derive(Debug)]
pub enum RoomOutput {
    Send(Vec<ConnectionId>, FromRoom),
    /// Closes the connection once the earlier messages have been sent.
    Close(ConnectionId),
    /// Asks whether a rated match may begin. The server answers with `Room::claimed`.
    Claim(MatchClaim),
    /// Stores a match. The server answers with `Room::stored`.
    Store(MatchReport),
    /// Stores the result of a fixture that has had no match.
    Walkover(FixtureResult),
    /// Works out a bot's move, away from the room. The server answers with `Room::bot_moved`.
    Think(Box<BotTask>),
    /// The player with this key has taken a new name.
    Renamed(SecretHash, String),
    RoundOver(GarbageTotals),
}

/// Reserves two players for a rated match, so that neither can be in another meanwhile.
#[derive(Clone, Debug)]
pub struct MatchClaim {
    pub id: MatchId,
    pub players: [SecretHash; 2],
}
