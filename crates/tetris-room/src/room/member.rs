//! Someone in a room.

use tetris_core::Terms;
use tetris_core::modern::Kicks;
use tetris_net::room::{self, MemberKind, Presence};

use crate::handicap::Form;
use crate::secret_hash::SecretHash;
use crate::server_match::{Participant, ServerMatch};
use crate::types::{ConnectionId, ServerTime};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    /// Holds the time of the member's last message.
    Connected(ConnectionId, ServerTime),
    /// The connection was lost at this time, and the member's place is held.
    Away(ServerTime),
    /// The member has left, but is still listed with the latest match.
    Gone,
    /// A bot needs no connection.
    Bot,
}

pub(super) struct Member {
    pub id: u32,
    pub name: String,
    pub kind: MemberKind,
    /// The hashes of the member's token and key. A bot has neither, nor has a deleted player.
    pub secrets: Option<(SecretHash, SecretHash)>,
    pub kicks: Kicks,
    pub status: Status,
    pub is_seated: bool,
    pub is_ready: bool,
    pub board: Option<u8>,
    pub rating: Option<u16>,
    pub terms: Terms,
    pub form: Form,
    /// Where the winner stays on, the lowest turn is at the front of the queue.
    pub turn: u32,
    /// The latest round trip of a ping, in ms.
    pub delay: u16,
    /// The member has yet to be sent the round as it stands.
    pub needs_snapshot: bool,
    /// The earliest time at which another snapshot may be sent.
    pub next_snapshot: ServerTime,
}

impl Member {
    /// A new member has no seat.
    pub fn new(id: u32, name: String, kind: MemberKind) -> Member {
        Member {
            id,
            name,
            kind,
            secrets: None,
            kicks: Kicks::default(),
            status: Status::Bot,
            is_seated: false,
            is_ready: false,
            board: None,
            rating: None,
            terms: Terms::default(),
            form: Form::default(),
            turn: 0,
            delay: 0,
            needs_snapshot: false,
            next_snapshot: 0,
        }
    }

    pub fn connection(&self) -> Option<ConnectionId> {
        if let Status::Connected(connection, _) = self.status { Some(connection) } else { None }
    }

    pub fn key(&self) -> Option<SecretHash> {
        self.secrets.map(|(_, key)| key)
    }

    /// Whether the member is connected, or may connect again.
    pub fn is_client(&self) -> bool {
        matches!(self.status, Status::Connected(..) | Status::Away(_))
    }

    pub fn is_bot(&self) -> bool {
        matches!(self.kind, MemberKind::Bot(_))
    }

    pub fn holds_seat(&self) -> bool {
        self.is_seated && self.status != Status::Gone
    }

    pub fn can_begin(&self) -> bool {
        self.status == Status::Bot || self.is_ready && self.connection().is_some()
    }

    pub fn as_participant(&self) -> Participant {
        Participant {
            name: self.name.clone(),
            kind: self.kind,
            key: self.key(),
            kicks: self.kicks,
            terms: self.terms,
            has_left: false,
            has_played: false,
        }
    }

    pub fn describe(&self, latest_match: Option<&ServerMatch>, queue: Option<u8>) -> room::LobbyMember {
        room::LobbyMember {
            id: self.id,
            name: self.name.clone(),
            kind: self.kind,
            presence: match self.status {
                Status::Connected(..) | Status::Bot => Presence::Here,
                Status::Away(_) => Presence::Away,
                Status::Gone => Presence::Gone,
            },
            is_ready: self.is_ready || self.status == Status::Bot,
            board: self.board,
            wins: latest_match.zip(self.board).map_or(0, |(latest_match, board)| latest_match.wins(board)),
            rating: self.rating,
            terms: self.terms,
            queue,
        }
    }
}
