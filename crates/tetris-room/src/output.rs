//! What a room asks the server to do.

use tetris_net::MatchId;
use tetris_net::room::FromRoom;

use crate::round::GarbageTotals;
use crate::secret_hash::SecretHash;
use crate::types::ConnectionId;

#[derive(Debug)]
pub enum RoomOutput {
    Send(Vec<ConnectionId>, FromRoom),
    /// Closes the connection once the earlier messages have been sent.
    Close(ConnectionId),
    /// Stores a match. The server answers by calling `Room::stored`.
    Store(MatchReport),
    RoundOver(GarbageTotals),
}

/// A match that has ended.
#[derive(Clone, Debug)]
pub struct MatchReport {
    pub id: MatchId,
    /// The encoded match record.
    pub record: String,
    /// The key and the name of each board's player, or `None` for one of the server's bots.
    pub players: Vec<Option<(SecretHash, String)>>,
    pub winner: Option<u8>,
    pub is_rated: bool,
}
