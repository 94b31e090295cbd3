//! Clubs and their tables of solo games. These messages travel on the matchmaking socket.

use serde::{Deserialize, Serialize};
use tetris_core::{Config, Day, Departure, Mode, Setup};

use crate::event::{Date, EventKind};
use crate::names::{ClubCode, EventCode, Secret};

pub const MAX_MEMBERS: u32 = 500;
/// The most clubs that one player may be in.
pub const MAX_CLUBS: u32 = 20;
/// A table shows this many rows, and then the player's own.
pub const MAX_ROWS: usize = 100;
/// A club lists this many of its latest events.
pub const MAX_EVENTS: usize = 200;
/// The longest replay that may be entered, in characters. An hour of Classic takes half as many.
pub const MAX_ENTRY_CHARS: usize = 100_000;

/// The database keeps a table as its position in this list, so add new ones at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Table {
    Daily,
    Sprint,
    Ultra,
    Dig,
    Classic,
}

impl Table {
    pub const ALL: [Table; 5] = [Table::Daily, Table::Sprint, Table::Ultra, Table::Dig, Table::Classic];

    /// The mode of the table's games on this day.
    pub fn mode(self, day: Day) -> Mode {
        match self {
            Table::Daily => day.setup().mode,
            Table::Sprint => Mode::Sprint,
            Table::Ultra => Mode::Ultra,
            Table::Dig => Mode::Dig,
            Table::Classic => Mode::Classic,
        }
    }

    /// Whether this is the table's game on this day. Classic may begin at any level.
    pub fn takes(self, config: &Config, day: Day) -> bool {
        let own = config.setup();
        if self == Table::Daily {
            let challenge = Setup { handling: own.handling, kicks: own.kicks, held: own.held, ..day.setup() };
            return challenge.seed == own.seed
                && challenge.validate().is_ok_and(|config| config.setup() == own);
        }
        let is_allowed = |departure| matches!(departure, Departure::Level(_));
        own.mode == self.mode(day) && config.departures().into_iter().all(is_allowed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Period {
    Day,
    /// From Monday, in UTC.
    Week,
    AllTime,
}

impl Period {
    pub const ALL: [Period; 3] = [Period::Day, Period::Week, Period::AllTime];

    pub fn first_day(self, today: Day) -> Day {
        match self {
            Period::Day => today,
            Period::Week => today.monday(),
            Period::AllTime => Day(0),
        }
    }
}

/// Does something in a club, and asks for one of its tables.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClubRequest {
    pub code: ClubCode,
    pub organiser: Option<Secret>,
    pub action: ClubAction,
    pub table: Table,
    pub period: Period,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ClubAction {
    View,
    /// Joins under this name.
    Join(String),
    Leave,
    /// Removes the member with this id for good. Only the organiser may do this, or delete the club.
    Remove(u32),
    Delete,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClubView {
    /// The server's own Daily table has no title, lists no members, and has no period but the day.
    pub title: String,
    pub is_member: bool,
    pub is_organiser: bool,
    /// Each member's id and name.
    pub members: Vec<(u32, String)>,
    pub events: Vec<EventSummary>,
    pub today: Day,
    pub table: Table,
    pub period: Period,
    pub rows: Vec<TableRow>,
    /// How many players the whole table has.
    pub players: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventSummary {
    pub code: EventCode,
    pub title: String,
    pub kind: EventKind,
    /// When it starts, or else when it was made.
    pub date: Date,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableRow {
    /// From 1. Players with the same result share a place.
    pub place: u32,
    pub name: String,
    pub is_own: bool,
    pub result: TableResult,
    /// The game behind the result, which a sum of several days lacks.
    pub entry: Option<EntryId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TableResult {
    Time(u32),
    Score(u64),
    /// For each day of the Daily, a member gets a point for playing, and one for each other who did no better.
    Points(u32),
}

/// It is random, so only those who can see a table can fetch its games.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EntryId(pub i64);

/// Where a player stands today in one of their clubs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ClubPlace {
    pub code: ClubCode,
    pub title: String,
    pub place: u32,
    pub players: u32,
}
