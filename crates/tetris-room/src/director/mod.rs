//! Runs one event: who is connected, what they may do, and what must happen next.
//!
//! A director changes nothing by itself. It proposes changes, and applies only those that the server has added to the
//! event's log. So any number of them, on any number of servers, can run the same event.

mod arena;
mod requests;
mod schedule;

use tetris_net::Refusal;
use tetris_net::event::{
    Change, Date, EntrantId, Event, EventHello, EventInfo, FromEvent, LogEntry, Welcome,
};

pub use self::requests::Proposal;
pub use self::schedule::FIXTURE_LAPSE_MS;
use crate::secret_hash::SecretHash;
use crate::types::{ConnectionId, require};

const MAX_CLIENTS: usize = 2000;

/// An entry of the log, with the key of the player that it enters. No client is sent that key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyedEntry {
    pub entry: LogEntry,
    pub key: Option<SecretHash>,
}

struct Client {
    connection: ConnectionId,
    key: SecretHash,
    is_organiser: bool,
    entrant: Option<EntrantId>,
    seeking_since: Option<Date>,
}

pub struct Director {
    event: Event,
    log: Vec<LogEntry>,
    /// Each entrant's key.
    keys: Vec<SecretHash>,
    /// The event's own organiser, and its club's.
    organisers: Vec<SecretHash>,
    clients: Vec<Client>,
    /// Since when this director has been able to see the database without a break.
    watching_since: Date,
    output: Vec<(ConnectionId, FromEvent)>,
}

impl Director {
    pub fn new(info: EventInfo, organisers: Vec<SecretHash>, now: Date) -> Director {
        let (log, keys, clients, output) = Default::default();
        Director { event: Event::new(info), log, keys, organisers, clients, watching_since: now, output }
    }

    pub fn event(&self) -> &Event {
        &self.event
    }

    /// How many of the log's entries have been applied. A proposal holds only while the log has no more than these.
    pub fn position(&self) -> usize {
        self.log.len()
    }

    pub fn take_output(&mut self) -> std::vec::Drain<'_, (ConnectionId, FromEvent)> {
        self.output.drain(..)
    }

    pub fn connect(
        &mut self,
        connection: ConnectionId,
        hello: &EventHello,
        now: Date,
    ) -> Result<(), Refusal> {
        require(self.clients.len() < MAX_CLIENTS, Refusal::ServerFull)?;
        let (key, is_organiser) = (
            SecretHash::of(hello.key),
            hello.organiser.is_some_and(|secret| self.organisers.contains(&SecretHash::of(secret))),
        );
        let entrant = self.keys.iter().position(|&other| other == key);
        self.clients.push(Client { connection, key, is_organiser, entrant, seeking_since: None });
        let welcome = Welcome { info: self.event.info.clone(), is_organiser, date: now };
        self.output.push((connection, FromEvent::Welcome(Box::new(welcome))));
        self.output.push((connection, FromEvent::Changed(self.log.clone(), entrant)));
        Ok(())
    }

    pub fn disconnect(&mut self, connection: ConnectionId) {
        self.clients.retain(|client| client.connection != connection);
    }

    /// Notes that the database has failed. No room could say that it was open meanwhile, so none is held to that.
    pub fn lose_sight(&mut self, now: Date) {
        self.watching_since = now;
    }

    /// Applies the log's next entries, whoever proposed them, and sends them on.
    pub fn apply(&mut self, entries: Vec<KeyedEntry>) {
        let first = self.log.len();
        entries.into_iter().for_each(|entry| self.apply_one(entry));
        for client in self.clients.iter().filter(|_| self.log.len() > first) {
            self.output
                .push((client.connection, FromEvent::Changed(self.log[first..].to_vec(), client.entrant)));
        }
    }

    fn apply_one(&mut self, KeyedEntry { entry, key }: KeyedEntry) {
        self.event.apply(&entry);
        self.keys.resize(self.event.entrants().len(), SecretHash::NOBODY);
        match entry.change {
            Change::Entered { id, .. } => self.set_key(id, key.unwrap_or(SecretHash::NOBODY)),
            Change::Deleted(id) => self.forget(id),
            Change::Paired { players, .. } => {
                let is_paired = |client: &&mut Client| client.entrant.is_some_and(|id| players.contains(&id));
                self.clients.iter_mut().filter(is_paired).for_each(|client| client.seeking_since = None);
            }
            _ => {}
        }
        self.log.push(entry);
    }

    fn set_key(&mut self, id: EntrantId, key: SecretHash) {
        let Some(known) = self.keys.get_mut(id) else { return };
        *known = key;
        for client in &mut self.clients {
            client.entrant =
                if client.key == key { Some(id) } else { client.entrant.filter(|&own| own != id) };
        }
    }

    fn forget(&mut self, deleted: EntrantId) {
        self.set_key(deleted, SecretHash::NOBODY);
        for entry in &mut self.log {
            if let Change::Entered { id, name, rating, .. } = &mut entry.change
                && *id == deleted
            {
                (*name, *rating) = (String::new(), 0);
            }
        }
    }
}
