//! One event on this server. It keeps a director level with the log, and writes what that proposes.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tetris_net::event::{Event, EventHello, FixtureId, FromEvent, ToEvent};
use tetris_net::room::RoomPhase;
use tetris_net::{EventCode, Refusal};
use tetris_room::{ConnectionId, Director, KeyedEntry, Proposal, SecretHash};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, timeout_at};

use crate::clock::unix_ms;
use crate::services::Services;
use crate::socket::Outbox;
use crate::store::{INITIAL_RATING, StoredEvent};

/// Results come through the database, since their rooms may be on other servers. It is read this often in play.
const POLL_IN_PLAY: Duration = Duration::from_millis(150);
const POLL: Duration = Duration::from_secs(1);
const LAST_OPEN_MAX_AGE: Duration = Duration::from_secs(5);
/// An event that nobody is connected to is kept this long, for whoever asks for its results again.
const IDLE: Duration = Duration::from_secs(30);

pub enum Job {
    Connect(ConnectionId, EventHello, Outbox),
    Request(ConnectionId, SecretHash, ToEvent),
    Disconnect(ConnectionId),
    Read(oneshot::Sender<Result<Event, Refusal>>),
}

pub struct OpenEvent {
    services: Arc<Services>,
    code: EventCode,
    director: Director,
    outboxes: HashMap<ConnectionId, Outbox>,
    /// When each fixture's room was last open, and when that was read.
    last_open: (HashMap<FixtureId, i64>, Instant),
    next_poll: Instant,
    last_job: Instant,
}

impl OpenEvent {
    pub async fn load(services: Arc<Services>, code: EventCode) -> Result<OpenEvent, Refusal> {
        let StoredEvent { info, organisers } =
            services.query(services.store.event(&code)).await?.ok_or(Refusal::NoSuchEvent)?;
        let (director, now) = (Director::new(info, organisers, unix_ms()), Instant::now());
        let (outboxes, last_open) = (HashMap::new(), (HashMap::new(), now));
        let mut event =
            OpenEvent { services, code, director, outboxes, last_open, next_poll: now, last_job: now };
        event.read_log().await?;
        Ok(event)
    }

    fn is_in_play(&self) -> bool {
        self.director.event().phase() == RoomPhase::Playing
    }

    /// With no open fixture, nothing can happen that the next visitor's director would not catch up on.
    pub fn is_idle(&self) -> bool {
        self.director.event().open_fixtures().next().is_none() && self.last_job.elapsed() >= IDLE
    }

    /// Does the next job, or polls if that is due.
    pub async fn step(&mut self, inbox: &mut mpsc::Receiver<Job>) -> Result<(), Refusal> {
        let is_due = Instant::now() >= self.next_poll;
        let job = if is_due { None } else { timeout_at(self.next_poll, inbox.recv()).await.ok().flatten() };
        let done = match job {
            Some(job) => self.do_job(job).await,
            None => self.poll().await,
        };
        for (id, message) in self.director.take_output() {
            self.outboxes.get(&id).into_iter().for_each(|outbox| _ = outbox.send(&message));
        }
        done
    }

    async fn do_job(&mut self, job: Job) -> Result<(), Refusal> {
        self.last_job = Instant::now();
        let (id, done) = match job {
            Job::Connect(id, hello, outbox) => {
                self.outboxes.insert(id, outbox);
                (id, self.director.connect(id, &hello, unix_ms()))
            }
            Job::Request(id, key, request) => (id, self.answer(id, key, &request).await),
            Job::Disconnect(id) => {
                self.outboxes.remove(&id);
                self.director.disconnect(id);
                return Ok(());
            }
            Job::Read(answer) => {
                let done = self.read_log().await;
                _ = answer.send(done.map(|()| self.director.event().clone()));
                return done;
            }
        };
        if let Some((refusal, outbox)) = done.err().zip(self.outboxes.get(&id)) {
            if refusal.is_fatal() {
                outbox.close(refusal)
            } else {
                self.services.metrics.count_refusal(refusal);
                outbox.send(&FromEvent::Refused(refusal));
            }
        }
        done
    }

    async fn answer(&mut self, id: ConnectionId, key: SecretHash, request: &ToEvent) -> Result<(), Refusal> {
        let services = self.services.clone();
        let entry = match request {
            ToEvent::Enter { .. } => services.query(services.store.ladder_entry(key, unix_ms())).await?,
            _ => None,
        };
        let rating = entry.map_or(INITIAL_RATING, |entry| entry.rating);
        loop {
            match self.director.request(id, request, rating, unix_ms())? {
                Proposal::Nothing => return Ok(()),
                Proposal::Append(entry) => {
                    if self.append(vec![*entry]).await? {
                        // A start, or a player's leaving, has consequences that should not wait.
                        self.next_poll = self.next_poll.min(Instant::now() + POLL_IN_PLAY);
                        return Ok(());
                    }
                }
                Proposal::DeleteEvent => {
                    services.query(services.store.delete_event(&self.code)).await?;
                    services.note_deleted_names();
                    return Err(Refusal::NoSuchEvent);
                }
            }
        }
    }

    async fn poll(&mut self) -> Result<(), Refusal> {
        let done = self.run_schedule().await;
        if done.is_err() {
            self.director.lose_sight(unix_ms());
        }
        self.next_poll = Instant::now() + if self.is_in_play() && done.is_ok() { POLL_IN_PLAY } else { POLL };
        done
    }

    async fn run_schedule(&mut self) -> Result<(), Refusal> {
        self.read_log().await?;
        self.services.require_storage()?;
        if self.is_in_play() && self.last_open.1.elapsed() >= LAST_OPEN_MAX_AGE {
            self.last_open =
                (self.services.query(self.services.store.last_open(&self.code)).await?, Instant::now());
        }
        while !self.services.is_stopping() {
            let due = self.director.due(unix_ms(), |id| self.last_open.0.get(&id).copied());
            if due.is_empty() {
                break;
            }
            self.append(due).await?;
        }
        Ok(())
    }

    /// Returns false if the log had grown meanwhile. The director has then been brought level, and may think again.
    async fn append(&mut self, entries: Vec<KeyedEntry>) -> Result<bool, Refusal> {
        self.services.require_storage()?;
        let is_added =
            self.services.query(self.services.store.append(&self.code, &self.director, &entries)).await?;
        if is_added {
            self.director.apply(entries);
        } else {
            self.read_log().await?;
        }
        Ok(is_added)
    }

    async fn read_log(&mut self) -> Result<(), Refusal> {
        let entries =
            self.services.query(self.services.store.event_log(&self.code, self.director.position())).await?;
        self.director.apply(entries.ok_or(Refusal::NoSuchEvent)?);
        Ok(())
    }
}
