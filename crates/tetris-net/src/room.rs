//! The messages of `api/rooms/CODE`. A variant is sent as its place in its list.

use serde::{Deserialize, Serialize};
use tetris_core::{MatchRecord, Ms};

use crate::{
    Attack, BoardInput, ClientInput, MatchId, ReceivedAttacks, Refusal, RoomCode, RoomRules, Secret, Timed,
};

pub const MAX_SEATS: usize = MatchRecord::MAX_PLAYERS;
/// The stronger levels would cost a server too much.
pub const MAX_BOT_LEVEL: u8 = 6;
/// In one batch.
pub const MAX_BATCH_INPUTS: usize = 400;

pub fn path(code: &RoomCode) -> String {
    format!("api/rooms/{}", code.as_str())
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomHello {
    /// Made up by the client, for this room. It takes the seat up again.
    pub token: Secret,
    /// The player's, in every room.
    pub key: Secret,
    pub name: String,
    pub is_program: bool,
    /// Its I piece kicks as in SRS+.
    pub has_plus_kicks: bool,
    /// It wants no seat.
    pub is_spectator: bool,
    /// It was playing a match, on the run of the server with this number.
    pub resumes: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToRoom {
    Input(InputBatch),
    /// With the ping's stamp.
    Pong(u16),
    Ready(bool),
    Rename(String),
    /// Takes a seat, or gives it up to watch.
    Sit(bool),
    /// During a match, that is a loss.
    Leave,
    /// This and the rest are the host's.
    SetRules(RoomRules),
    AddBot(u8),
    /// By a member's id.
    Remove(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputBatch {
    /// That of the [`Footing`] from which the client is playing.
    pub epoch: u32,
    /// How many deeds came before these.
    pub first: u32,
    pub inputs: Timed<ClientInput>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromRoom {
    Refused(Refusal),
    Played {
        board: u8,
        inputs: Timed<BoardInput>,
    },
    Attack(Attack),
    Ping(Ping),
    Lobby(Box<Lobby>),
    /// At a round's start, to whoever connects during one, and to a player whose board the server has had to change.
    Round(Box<RoundSnapshot>),
    Over(RoundResult),
    Finished(Box<MatchResult>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ping {
    pub stamp: u16,
    /// The round's time.
    pub clock: Option<i32>,
    /// Each seat's latest round trip, in ms.
    pub delays: Vec<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomPhase {
    Waiting,
    Playing,
    Ended,
}

impl RoomPhase {
    pub fn name(self) -> &'static str {
        ["waiting", "playing", "ended"][self as usize]
    }
}

/// Who is in the room, as one of them sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// The number of this run of the server.
    pub server_run: u32,
    pub phase: RoomPhase,
    pub rules: RoomRules,
    /// It is a quick match, which has no host.
    pub is_rated: bool,
    pub seats: Vec<LobbyMember>,
    pub spectators: Vec<LobbyMember>,
    /// These two are members' ids.
    pub you: u32,
    pub host: Option<u32>,
}

impl Lobby {
    pub fn own_seat(&self) -> Option<usize> {
        self.seats.iter().position(|seat| seat.id == self.you)
    }

    pub fn own(&self) -> Option<&LobbyMember> {
        self.seats.iter().chain(&self.spectators).find(|member| member.id == self.you)
    }

    pub fn is_host(&self) -> bool {
        self.host == Some(self.you)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MemberKind {
    Person,
    /// A bot that has joined from outside.
    Program,
    /// The server's own, with its level.
    Bot(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Here,
    /// Its seat is being held.
    Away,
    /// It has left a match, which still shows it.
    Gone,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyMember {
    pub id: u32,
    pub name: String,
    pub kind: MemberKind,
    pub presence: Presence,
    pub is_ready: bool,
    /// Its place in the latest match, if it played in that.
    pub board: Option<u8>,
    pub wins: u8,
    pub rating: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundSnapshot {
    /// Counted from 1.
    pub number: u32,
    /// The round's time, which is negative during the countdown.
    pub clock: i32,
    /// Each is a replay, up to where the server has played it.
    pub boards: Vec<String>,
    pub own: Option<ResumePoint>,
    pub result: Option<RoundResult>,
}

/// Where a player's input goes on from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResumePoint {
    pub board: u8,
    /// It changes whenever the server's board stops being the beginning of the client's.
    pub epoch: u32,
    /// How many the server has taken.
    pub input_count: u32,
    pub received: ReceivedAttacks,
    /// Those that have not been taken in.
    pub attacks: Vec<Attack>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundResult {
    pub winner: Option<u8>,
    /// For each board, how many of its inputs count, and the time at which it stops.
    pub cuts: Vec<(u32, Ms)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    pub winner: Option<u8>,
    /// A match record, as text.
    pub record: String,
    /// Absent if the match could not be stored.
    pub id: Option<MatchId>,
    /// Of a rated match: each player's rating before and after.
    pub ratings: Vec<(u16, u16)>,
}
