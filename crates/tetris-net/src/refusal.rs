//! Why a server did not do as it was asked.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! refusals {
    ($($name:ident = $english:literal,)*) => {
        /// A refusal is sent as its index in this list. The first two keep their index in every version.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub enum Refusal {
            $(#[doc = $english] $name,)*
        }

        impl Refusal {
            pub const ALL: &[Refusal] = &[$(Refusal::$name),*];

            pub fn name(self) -> &'static str {
                [$(stringify!($name)),*][self as usize]
            }
        }

        impl fmt::Display for Refusal {
            fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
                out.write_str([$($english),*][*self as usize])
            }
        }
    };
}

refusals! {
    OlderProtocol = "this client speaks an older protocol than the server",
    NewerProtocol = "this client speaks a newer protocol than the server",
    Malformed = "a message could not be read",
    Oversized = "a message was too large",
    TooFast = "messages came too fast",
    Silent = "the client did not answer",
    Unread = "the client did not read its messages",
    ForeignOrigin = "this server takes no players from the page's origin",
    ServerFull = "the server is full",
    TooManyConnections = "this address has too many connections",
    Closing = "the server is shutting down",
    RoomFull = "the room is full",
    BadName = "a name has 1 to 40 characters, can be seen, and is not a bot's",
    Removed = "the host has removed you from the room",
    Replaced = "the seat has been taken up on another connection",
    WrongToken = "no seat is held for this token",
    Restarted = "the server was restarted, so the match does not count",
    NoShow = "the other player did not come",
    NotHost = "only the host can do that",
    NotSeated = "that takes a seat",
    NoSeat = "no seat is free",
    TooManyBots = "the server is running all the bots that it can",
    InPlay = "that cannot be done during a match",
    OutOfRange = "a number is out of range",
    Early = "input ran ahead of the server's clock",
    Late = "input came after the board had gone on",
    Repeated = "input was repeated or skipped",
    NoSuchAttack = "garbage was taken that had not been sent",
    TooManyKeys = "keys came faster than anyone presses them",
    NoSuchMatch = "the server has no such match",
    NoDatabase = "the server's database is not answering",
    SeekingElsewhere = "this player has joined the queue on another connection",
    InRatedMatch = "this player is already in a rated match",
    Deleted = "this player has been deleted on another connection",
    TooFewReady = "a match needs two sides that are ready, and a player",
    NoBotForGame = "bots cannot play Classic or Original",
    NoRounds = "handicaps can be suggested only once two of the players have had a round",
    SameHandicaps = "the rounds so far suggest the handicaps that the players have",
    BadTitle = "a title has 1 to 40 characters, and can be seen",
    TooManyMade = "this address has made too many events and clubs for now",
    NotOrganiser = "only the organiser can do that",
    Barred = "the organiser has removed you",
    NoSuchEvent = "the server has no such event",
    EventFull = "the event is full",
    EventBegun = "the knockout has begun, and takes nobody new",
    EventOver = "the event is over",
    TooFewEntrants = "an event needs two players to start",
    AlreadyDecided = "that match has been played, or its players have gone on",
    NoSuchClub = "the server has no such club",
    ClubFull = "the club is full",
    TooManyClubs = "this player is in too many clubs",
    NotMember = "this player is in no club that has that table",
    NoSuchEntry = "the server no longer has that game",
    LongGame = "the replay is too long for a table",
    ForgedGame = "the replay is damaged, or is not of the table's game",
    UnfinishedGame = "the game was not played to its end",
    ImpossibleGame = "no person could have played that game",
    RepeatedGame = "that game has been entered before",
    CopiedGame = "that game is another player's",
    OtherDay = "that is another day's challenge",
}

impl std::error::Error for Refusal {}

impl Refusal {
    /// Whether the server then closes the connection.
    pub fn is_fatal(self) -> bool {
        self as usize <= Refusal::NoShow as usize || matches!(self, Refusal::Deleted | Refusal::NoSuchEvent)
    }

    /// Whether it is about a board's input. The server then sends the board as it has it.
    pub fn is_of_input(self) -> bool {
        (Refusal::Early as usize..=Refusal::TooManyKeys as usize).contains(&(self as usize))
    }
}
