//! Ids by which two copies of one game or match are known to be the same.

use crc::{CRC_32_ISO_HDLC, Crc};
use serde::{Deserialize, Serialize};
use tetris_core::{MatchRecord, Replay, TranscriptEvent};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameId(pub u32);

impl GameId {
    /// An imported game is known by its placements alone, so it keeps its id when a later importer finds more in its file.
    pub fn of(game: &Replay) -> GameId {
        let setup = game.config().setup();
        let Some(transcript) = setup.transcript.as_ref().filter(|_| game.inputs().is_empty()) else {
            return GameId::of_code(&game.encode().unwrap_or_default());
        };
        let mut bytes = setup.queue.clone().into_bytes();
        for step in transcript.steps() {
            if let TranscriptEvent::Lock(lock) = &step.event {
                let (orientation, x, y) = lock.pose();
                bytes.extend([orientation, x as u8, y as u8]);
            }
        }
        GameId::of_bytes(&bytes)
    }

    pub(super) fn of_code(code: &str) -> GameId {
        GameId::of_bytes(code.as_bytes())
    }

    fn of_bytes(bytes: &[u8]) -> GameId {
        GameId(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(bytes))
    }
}

/// A match is known by the games of its first round, in any order of seats. So a series keeps its id as it grows.
pub fn match_id(record: &MatchRecord) -> String {
    let first = record.rounds().iter().find(|round| !round.games.is_empty());
    // With the length beside it, a solo game's checksum is enough to tell it from many thousands of others.
    let number = |game: &Replay| {
        let length = game.inputs().len() + game.config().setup().queue.len();
        u64::from(GameId::of(game).0) << 32 | length as u64
    };
    let sum = first.iter().flat_map(|round| &round.games).map(number).fold(0, u64::wrapping_add);
    format!("{sum:016x}")
}
