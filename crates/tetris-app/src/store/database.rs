//! The requests that the page carries out on IndexedDB. It answers each one, in the order of asking.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Table {
    Matches,
    RemovedMatches,
    Reviews,
    Reports,
    Studies,
    RemovedStudies,
}

impl Table {
    pub const ALL: [Table; 6] = [
        Table::Matches,
        Table::RemovedMatches,
        Table::Reviews,
        Table::Reports,
        Table::Studies,
        Table::RemovedStudies,
    ];

    /// The name of the table's object store, which must never change.
    pub fn name(self) -> &'static str {
        match self {
            Table::Matches => "matches",
            Table::RemovedMatches => "removedMatches",
            Table::Reviews => "reviews",
            Table::Reports => "reports",
            Table::Studies => "studies",
            Table::RemovedStudies => "removedStudies",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Row {
    pub id: String,
    /// The date by which rows are ordered, in ms since 1970.
    pub at: u64,
    /// The version of the text's format.
    pub version: u32,
    /// The entry, as JSON.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// Adds a row. If one has its id, what [`merge_rows`](super::merge_rows) makes of the two is stored.
    Put(Table, Row),
    Delete(Table, String),
}

impl Change {
    pub fn target(&self) -> (Table, &str) {
        match self {
            Change::Put(table, Row { id, .. }) | Change::Delete(table, id) => (*table, id),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Reads up to this many of a table's latest rows.
    Latest(Table, u32),
    Get(Table, String),
    /// Makes all the changes, or none of them.
    Write(Vec<Change>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Answer {
    /// The rows that were read, in any order.
    pub rows: Vec<Row>,
    /// After `Latest`, this is the size of the whole table. After `Write`, it is how many rows were there already.
    pub count: u32,
}

/// The database is blocked, full, or from a newer version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DatabaseFailed;
