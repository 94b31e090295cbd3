//! A finished match as the server stores it, and how a player is taken out of one.

use tetris_core::MatchRecord;
use tetris_net::event::{FixtureId, Outcome};
use tetris_net::{EventCode, MatchId};

use crate::secret_hash::SecretHash;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchReport {
    pub id: MatchId,
    /// The encoded match record.
    pub record: String,
    /// The key and the name of each board's player, or `None` for a bot of the server's or a deleted player.
    pub players: Vec<Option<(SecretHash, String)>>,
    /// The first board of the winning side, which is all that a rating needs. The record has the whole order.
    pub winner: Option<u8>,
    /// Whether it was a quick match that was played and decided.
    pub is_rated: bool,
    /// The time from its first countdown to its end.
    pub duration_ms: u32,
    /// What the match settles in an event. One that a restart has cut short settles nothing, and is played again.
    pub fixture: Option<FixtureResult>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FixtureResult {
    pub event: EventCode,
    pub id: FixtureId,
    pub outcome: Outcome,
}

impl MatchReport {
    /// Takes out a player's key and name, and returns whether they had played.
    pub fn forget(&mut self, key: SecretHash) -> bool {
        let mut has_played = false;
        for (board, player) in self.players.iter_mut().enumerate() {
            if player.take_if(|(other, _)| *other == key).is_some() {
                has_played = true;
                // The room wrote this record, so it can be read unless it is empty.
                self.record = without_name(&self.record, board).unwrap_or_default();
            }
        }
        has_played
    }
}

/// Returns an encoded match record in which one board has no name.
pub fn without_name(record: &str, board: usize) -> Result<String, tetris_core::Error> {
    let mut record = MatchRecord::decode(record)?;
    record.remove_name(board);
    record.encode()
}
