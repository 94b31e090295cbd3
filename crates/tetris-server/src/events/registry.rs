//! The events that this server has open. One is opened by whoever asks for it, and stays open while it has
//! visitors or matches.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use tetris_net::event::Event;
use tetris_net::{EventCode, Refusal};
use tokio::sync::{mpsc, oneshot};

use super::open_event::{Job, OpenEvent};
use crate::services::Services;

/// This is room for every client of an event to ask at once.
const MAX_JOBS: usize = 4096;

pub struct Events {
    pub(super) services: Arc<Services>,
    by_code: Mutex<HashMap<EventCode, mpsc::Sender<Job>>>,
}

impl Events {
    pub fn new(services: Arc<Services>) -> Events {
        Events { services, by_code: Mutex::default() }
    }

    /// Returns the event as it stands.
    pub async fn read(self: &Arc<Self>, code: &EventCode) -> Result<Event, Refusal> {
        let (answer, event) = oneshot::channel();
        _ = self.open(code).await?.send(Job::Read(answer)).await;
        event.await.map_err(|_| Refusal::NoSuchEvent)?
    }

    pub(super) async fn open(self: &Arc<Self>, code: &EventCode) -> Result<mpsc::Sender<Job>, Refusal> {
        if let Some(jobs) = self.by_code.lock().get(code).filter(|jobs| !jobs.is_closed()) {
            return Ok(jobs.clone());
        }
        let event = OpenEvent::load(self.services.clone(), code.clone()).await?;
        let mut by_code = self.by_code.lock();
        by_code.retain(|_, jobs| !jobs.is_closed());
        let jobs = by_code.entry(code.clone()).or_insert_with(|| {
            let (jobs, inbox) = mpsc::channel(MAX_JOBS);
            tokio::spawn(self.clone().run(code.clone(), event, inbox));
            jobs
        });
        Ok(jobs.clone())
    }

    async fn run(self: Arc<Self>, code: EventCode, mut event: OpenEvent, mut inbox: mpsc::Receiver<Job>) {
        while event.step(&mut inbox).await != Err(Refusal::NoSuchEvent) {
            // The list is locked first, so that nobody can be handed the event as it closes.
            let mut by_code = self.by_code.lock();
            if event.is_idle() && inbox.sender_strong_count() == 1 && inbox.is_empty() {
                by_code.remove(&code);
                return;
            }
        }
    }
}
