//! The messages of `api/rooms/CODE`. A variant is sent as its index, so their order must not change.

use serde::{Deserialize, Serialize};
use tetris_core::{MatchRecord, Ms, Ranking, Terms};

use crate::garbage::{Attack, ReceivedAttacks};
use crate::input::{BoardInput, ClientInput, Timed};
use crate::names::{MatchId, RoomCode, Secret};
use crate::refusal::Refusal;
use crate::rules::RoomRules;
use crate::target::Target;

pub const MAX_SEATS: usize = MatchRecord::MAX_PLAYERS;
/// The stronger levels would cost a server too much.
pub const MAX_BOT_LEVEL: u8 = 6;
/// The most inputs that one [`InputBatch`] may hold.
pub const MAX_BATCH_INPUTS: usize = 400;

pub fn path(code: &RoomCode) -> String {
    format!("api/rooms/{}", code.as_str())
}

/// A client's first message on each connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoomHello {
    /// The client makes this up for each room, and presents it again to get its seat back.
    pub token: Secret,
    /// Identifies the player, and is the same in every room.
    pub key: Secret,
    pub name: String,
    pub is_program: bool,
    /// Whether the player's I piece kicks as in SRS+.
    pub has_plus_kicks: bool,
    /// Whether the client only wants to watch.
    pub is_spectator: bool,
    /// If the client was cut off during a match, this is the [`Lobby::server_run`] that it last saw.
    pub resumes: Option<u32>,
}

impl RoomHello {
    /// The hello of a person who is new to the room, and wants a seat.
    pub fn new(token: Secret, key: Secret, name: String) -> RoomHello {
        RoomHello {
            token,
            key,
            name,
            is_program: false,
            has_plus_kicks: false,
            is_spectator: false,
            resumes: None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ToRoom {
    Input(InputBatch),
    /// Answers a [`Ping`] with its stamp.
    Pong(u16),
    Ready(bool),
    Rename(String),
    /// Takes a seat, or gives it up to watch.
    Sit(bool),
    /// Leaves the room. During a match, that counts as a loss.
    Leave,
    /// Chooses whom to attack for the rest of the round.
    Aim(Target),
    /// Puts the member with this id in a team. Any member may move themselves, and the host may move anyone.
    SetTeam(u32, u8),
    /// Only the host may send this message and those after it.
    SetRules(RoomRules),
    /// Seats one of the server's bots, of this level.
    AddBot(u8),
    /// Removes the member with this id.
    Remove(u32),
    /// Gives the member with this id a handicap.
    SetHandicap(u32, u8),
    /// Sets every seat's handicap, from the rounds that have been played.
    SuggestHandicaps,
    /// Begins a match without those who are not ready.
    Start,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct InputBatch {
    /// The epoch of the [`ResumePoint`] from which the client is playing.
    pub epoch: u32,
    /// How many inputs came before these, so that the server notices a gap or a repeat.
    pub first: u32,
    pub inputs: Timed<ClientInput>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FromRoom {
    Refused(Refusal),
    /// Relays the new input of some boards. A client passes over its own.
    Played(Vec<(u8, Timed<BoardInput>)>),
    Attack(Attack),
    Ping(Ping),
    Lobby(Box<Lobby>),
    /// Sent at a round's start, to whoever connects during one, and to a player whose board the server has
    /// had to change.
    Round(Box<RoundSnapshot>),
    /// The round has ended.
    Over(RoundResult),
    /// The match has ended.
    Finished(Box<MatchResult>),
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ping {
    pub stamp: u16,
    /// The round's time in ms, if a round is being played.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RoomKind {
    /// Only this kind has a host, and seats for anyone.
    Friends,
    /// Only this kind is rated.
    QuickMatch,
    /// One of an event's fixtures, which has no rematch.
    Fixture,
}

/// Who is in the room, as one of them sees it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// A random number that changes whenever the server is restarted.
    pub server_run: u32,
    pub phase: RoomPhase,
    pub rules: RoomRules,
    pub kind: RoomKind,
    pub seats: Vec<LobbyMember>,
    pub spectators: Vec<LobbyMember>,
    /// The id of the member who receives this lobby.
    pub you: u32,
    /// The id of the host.
    pub host: Option<u32>,
}

impl Lobby {
    pub fn own_seat(&self) -> Option<usize> {
        self.seats.iter().position(|seat| seat.id == self.you)
    }

    pub fn own(&self) -> Option<&LobbyMember> {
        self.seats.iter().chain(&self.spectators).find(|member| member.id == self.you)
    }

    pub fn is_rated(&self) -> bool {
        self.kind == RoomKind::QuickMatch
    }

    /// Whether the member who receives this lobby has a board in a match that is being played.
    pub fn is_in_match(&self) -> bool {
        self.phase == RoomPhase::Playing
            && self.own_seat().is_some_and(|seat| self.seats[seat].board.is_some())
    }

    pub fn has_free_seat(&self) -> bool {
        self.kind == RoomKind::Friends && self.present_seats().count() < MAX_SEATS
    }

    /// The seats of those who have not left.
    pub fn present_seats(&self) -> impl Iterator<Item = &LobbyMember> + Clone {
        self.seats.iter().filter(|seat| seat.presence != Presence::Gone)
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
    /// One of the server's own bots, with its level.
    Bot(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Presence {
    Here,
    /// The member has lost their connection, and their seat is held for them.
    Away,
    /// The member has left, but is still listed with the match that they played in.
    Gone,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LobbyMember {
    pub id: u32,
    /// This is empty for one of the server's bots, and for a player who has since deleted themselves.
    pub name: String,
    pub kind: MemberKind,
    pub presence: Presence,
    pub is_ready: bool,
    /// The index of the member's board in the latest match, if they played in it.
    pub board: Option<u8>,
    pub wins: u8,
    pub rating: Option<u16>,
    pub terms: Terms,
    /// Where the winner stays on, this is how many are ahead of the member in the queue.
    pub queue: Option<u8>,
}

/// All that a client needs to join a round at any moment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundSnapshot {
    /// The round's number in the match, from 1.
    pub number: u32,
    /// The round's time, which is negative during the countdown.
    pub clock: i32,
    /// Each board as an encoded replay, up to where the server has played it.
    pub boards: Vec<String>,
    /// The team and the handicap of each board.
    pub terms: Vec<Terms>,
    pub own: Option<ResumePoint>,
    pub result: Option<RoundResult>,
}

/// The state of a player's board on the server, from which their client goes on sending input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResumePoint {
    pub board: u8,
    /// Changes whenever the server's board has diverged from the client's, so that older batches can be
    /// ignored.
    pub epoch: u32,
    /// How many of the client's inputs the server has applied.
    pub input_count: u32,
    pub received: ReceivedAttacks,
    /// The attacks that have been sent to the board, and that it has not yet received.
    pub attacks: Vec<Attack>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoundResult {
    pub ranking: Ranking,
    /// For each board, how many of its inputs count, and the time at which it stops.
    pub cuts: Vec<(u32, Ms)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult {
    /// All sides tie in a match that was not decided.
    pub ranking: Ranking,
    /// The encoded match record.
    pub record: String,
    /// This is absent if the match could not be stored.
    pub id: Option<MatchId>,
    /// Each player's rating before and after the match. It is empty unless the match counted, which in a
    /// rated room it does not if it was never played, or if the pair has had its matches for the day.
    /// A player who has been deleted has two zeros.
    pub ratings: Vec<(u16, u16)>,
}
