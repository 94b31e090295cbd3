//! Typed access to the database, which holds what would outgrow `localStorage`.
//!
//! Every read is of a bounded number of rows, so a screen opens as quickly with thousands of matches as with a few.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::marker::PhantomData;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::database::{Answer, Change, DatabaseFailed, Request, Row, Table};
use super::document::ReadError;

/// What a table's rows hold.
pub trait Entry: Serialize + DeserializeOwned {
    const TABLE: Table;
    const VERSION: u32 = 1;

    fn id(&self) -> String;

    /// The date by which the table is ordered, in ms since 1970.
    fn at(&self) -> u64;

    fn to_row(&self) -> Row {
        Row { id: self.id(), at: self.at(), version: Self::VERSION, text: json!(self).to_string() }
    }

    fn from_row(row: &Row) -> Result<Self, ReadError> {
        if row.version > Self::VERSION {
            return Err(ReadError::Newer);
        }
        let value = row.text.parse::<Value>().map_err(|_| ReadError::Damaged)?;
        Self::deserialize(&value).map_err(|_| ReadError::Damaged)
    }

    fn put(&self) -> Change {
        Change::Put(Self::TABLE, self.to_row())
    }

    fn delete(&self) -> Change {
        Change::Delete(Self::TABLE, self.id())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RequestId(u32);

/// The outcome of one request. A read that has failed still has the rows that are waiting to be written.
pub struct Reply {
    pub id: RequestId,
    pub(super) answer: Answer,
    pub has_failed: bool,
}

impl Reply {
    /// Whether a write has found any of its rows there already.
    pub fn has_replaced(&self) -> bool {
        self.answer.count > 0
    }
}

/// A read whose reply may still be awaited.
pub struct Lookup<E>(Option<RequestId>, PhantomData<E>);

impl<E> Default for Lookup<E> {
    fn default() -> Lookup<E> {
        Lookup(None, PhantomData)
    }
}

pub struct Found<E> {
    /// The entries, latest first.
    pub entries: Vec<E>,
    /// The size of the whole table.
    pub total: u32,
}

impl<E: Entry> Lookup<E> {
    pub fn is_waiting(&self) -> bool {
        self.0.is_some()
    }

    /// Returns `None` if the reply is to some other request. A row that cannot be read is left where it is.
    pub fn receive(&mut self, library: &mut Library, reply: &Reply) -> Option<Found<E>> {
        self.0.take_if(|own| *own == reply.id)?;
        let read =
            |row| E::from_row(row).inspect_err(|&error| library.unreadable = Some((error, E::TABLE))).ok();
        Some(Found {
            entries: reply.answer.rows.iter().filter_map(read).collect(),
            total: reply.answer.count,
        })
    }
}

#[derive(Clone, Default)]
pub struct Library {
    /// The requests that have not been answered, oldest first, and how many of the last of them have yet to be sent.
    awaited: VecDeque<(RequestId, Request)>,
    unsent: usize,
    request_count: u32,
    /// The writes that have failed. Reads still see them, and they are tried again once another write has succeeded.
    unsaved: Vec<Vec<Change>>,
    pub(super) unreadable: Option<(ReadError, Table)>,
}

impl Library {
    pub fn latest<E: Entry>(&mut self, count: u32) -> Lookup<E> {
        Lookup(Some(self.ask(Request::Latest(E::TABLE, count))), PhantomData)
    }

    pub fn get<E: Entry>(&mut self, id: String) -> Lookup<E> {
        Lookup(Some(self.ask(Request::Get(E::TABLE, id))), PhantomData)
    }

    pub fn write(&mut self, changes: Vec<Change>) -> RequestId {
        // Otherwise the retry of an earlier write would undo this one.
        for failed in &mut self.unsaved {
            failed.retain(|old| changes.iter().all(|new| new.target() != old.target()));
        }
        self.unsaved.retain(|failed| !failed.is_empty());
        self.ask(Request::Write(changes))
    }

    fn ask(&mut self, request: Request) -> RequestId {
        (self.request_count, self.unsent) = (self.request_count.wrapping_add(1), self.unsent + 1);
        self.awaited.push_back((RequestId(self.request_count), request));
        RequestId(self.request_count)
    }

    pub fn is_reading(&self) -> bool {
        self.awaited.iter().any(|(_, request)| !matches!(request, Request::Write(_)))
    }

    pub(super) fn is_writing_next(&self) -> bool {
        matches!(self.awaited.front(), Some((_, Request::Write(_))))
    }

    /// Takes the requests that the page has yet to carry out.
    pub(crate) fn take_requests(&mut self) -> impl Iterator<Item = Request> {
        let first = self.awaited.len() - std::mem::take(&mut self.unsent);
        self.awaited.range(first..).map(|(_, request)| request.clone())
    }

    /// Takes the answer to the oldest request.
    pub(super) fn receive(&mut self, outcome: Result<Answer, DatabaseFailed>) -> Option<Reply> {
        let (id, request) = self.awaited.pop_front()?;
        let (has_failed, answer) = (outcome.is_err(), outcome.unwrap_or_default());
        let answer = match request {
            Request::Latest(table, count) => self.with_unsaved(answer, table, None, count),
            Request::Get(table, id) => self.with_unsaved(answer, table, Some(&id), 1),
            Request::Write(changes) if has_failed => {
                self.unsaved.push(changes);
                answer
            }
            Request::Write(_) => {
                std::mem::take(&mut self.unsaved)
                    .into_iter()
                    .for_each(|failed| _ = self.ask(Request::Write(failed)));
                answer
            }
        };
        Some(Reply { id, answer, has_failed })
    }

    /// Applies the failed writes to what was read, and keeps the latest `count` rows, in order.
    fn with_unsaved(&self, answer: Answer, table: Table, only: Option<&str>, count: u32) -> Answer {
        let Answer { mut rows, count: total } = answer;
        let unread = total.saturating_sub(rows.len() as u32);
        let is_read = |change: &&Change| change.target() == (table, only.unwrap_or(change.target().1));
        for change in self.unsaved.iter().flatten().filter(is_read) {
            rows.retain(|row| row.id != change.target().1);
            if let Change::Put(_, row) = change {
                rows.push(row.clone());
            }
        }
        let total = unread + rows.len() as u32;
        rows.sort_by_cached_key(|row| Reverse(row.at));
        rows.truncate(count as usize);
        Answer { rows, count: total }
    }
}
