//! The messages of `api/events/CODE`.

use serde::{Deserialize, Serialize};

use super::log::{Date, EntrantId, FixtureId, LogEntry};
use super::settings::EventInfo;
use crate::names::{EventCode, Secret};
use crate::refusal::Refusal;

pub fn path(code: &EventCode) -> String {
    format!("api/events/{}", code.as_str())
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventHello {
    pub key: Secret,
    pub organiser: Option<Secret>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToEvent {
    Pong,
    Enter {
        name: String,
        is_program: bool,
    },
    Leave,
    /// Says whether the player wants an opponent now. An arena pairs only those who do, and takes it back as it does.
    Seek(bool),
    /// Only the organiser may send this message and those after it.
    Start,
    End,
    Remove(EntrantId),
    /// Names which of a fixture's two players has won it.
    SetWinner(FixtureId, u8),
    Delete,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromEvent {
    Refused(Refusal),
    /// The client must answer with a `Pong`.
    Ping,
    Welcome(Box<Welcome>),
    /// Carries the log's next entries, and which entrant the client is. The first follows the welcome, and has all of
    /// the log so far.
    Changed(Vec<LogEntry>, Option<EntrantId>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Welcome {
    pub info: EventInfo,
    pub is_organiser: bool,
    /// The server's date, since a device's own may be wrong.
    pub date: Date,
}
