//! What a room of friends keeps over a restart of the server.

use tetris_net::RoomRules;

use super::membership::HOLD_ALONE_MS;
use super::state::Room;
use crate::secret_hash::SecretHash;
use crate::types::ServerTime;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RoomSettings {
    pub rules: RoomRules,
    /// The host's key.
    pub host: SecretHash,
}

impl Room {
    /// A room with no host has none.
    pub fn settings(&self) -> Option<RoomSettings> {
        let host = self.former_host.map(|(key, _)| key).or_else(|| self.host()?.key())?;
        Some(RoomSettings { rules: self.rules, host })
    }

    /// Gives a new room the settings that it had. Whoever comes first is host until the former host is back.
    pub fn restore(&mut self, RoomSettings { rules, host }: RoomSettings, now: ServerTime) {
        self.rules = rules;
        self.former_host = (host != SecretHash::NOBODY).then_some((host, now + HOLD_ALONE_MS));
    }
}
