//! One room behind its lock. After every change, this does what the room has asked for.

use std::sync::Arc;

use axum::body::Bytes;
use parking_lot::{Mutex, MutexGuard};
use tetris_net::room::{FromRoom, RoomHello, ToRoom};
use tetris_net::{Refusal, RoomCode, wire};
use tetris_room::{ConnectionId, RatedPlayer, Room, RoomConfig, RoomOutput, ServerTime};
use tokio::sync::Notify;
use tokio::time::timeout_at;

use super::saver::MatchSaver;
use crate::limits::{Peer, Permit, Resource};
use crate::services::Services;
use crate::socket::Outbox;

pub struct OpenRoom {
    pub code: RoomCode,
    services: Arc<Services>,
    saver: Arc<MatchSaver>,
    state: Mutex<RoomState>,
    /// Ends the timer's sleep early, when something has become due sooner or the room is abandoned.
    wake: Notify,
}

pub struct RoomState {
    room: Room,
    outboxes: Vec<(ConnectionId, Outbox)>,
    /// The time until which the timer is sleeping.
    wake_at: ServerTime,
    bot_permits: Vec<Permit>,
}

impl OpenRoom {
    pub fn new(
        code: RoomCode,
        pair: Option<[RatedPlayer; 2]>,
        services: Arc<Services>,
        saver: Arc<MatchSaver>,
    ) -> OpenRoom {
        let config = RoomConfig { server_run: services.run, seed: rand::random(), pair };
        let room = Room::new(config, services.clock.now());
        let state = RoomState { room, outboxes: Vec::new(), wake_at: 0, bot_permits: Vec::new() };
        OpenRoom { code, services, saver, state: Mutex::new(state), wake: Notify::new() }
    }

    pub fn lock(&self) -> MutexGuard<'_, RoomState> {
        self.state.lock()
    }

    /// Calls the state machine with the current time, and handles its output.
    pub fn update(self: &Arc<Self>, change: impl FnOnce(&mut Room, ServerTime)) {
        let mut state = self.lock();
        change(&mut state.room, self.services.clock.now());
        self.handle_output(&mut state);
    }

    /// The caller passes in the result of [`OpenRoom::lock`], since it must choose when that lock is taken.
    pub fn connect(
        self: &Arc<Self>,
        state: &mut RoomState,
        id: ConnectionId,
        hello: &RoomHello,
        outbox: Outbox,
    ) {
        state.outboxes.push((id, outbox));
        state.room.connect(id, hello, self.services.clock.now());
        self.handle_output(state);
    }

    pub fn receive(self: &Arc<Self>, peer: &Peer, message: ToRoom) {
        let mut state = self.lock();
        let now = self.services.clock.now();
        // If the room then refuses the bot, `handle_output` gives the permit back.
        let allowed = match message {
            ToRoom::AddBot(_) => peer.acquire(Resource::Bot).map(|permit| state.bot_permits.push(permit)),
            _ => Ok(()),
        };
        match allowed {
            Ok(()) => state.room.receive(peer.id, message, now),
            Err(refusal) => state.room.refuse(peer.id, refusal, now),
        }
        self.handle_output(&mut state);
    }

    pub fn disconnect(self: &Arc<Self>, id: ConnectionId) {
        self.lock().outboxes.retain(|(other, _)| *other != id);
        self.update(|room, now| room.disconnect(id, now));
    }

    pub fn disconnect_all(&self) {
        for (_, outbox) in self.lock().outboxes.drain(..) {
            outbox.send(&FromRoom::Refused(Refusal::Closing));
        }
    }

    pub async fn sleep_until_due(&self) {
        let wake_at = {
            let mut state = self.lock();
            state.wake_at = state.room.next_due();
            state.wake_at
        };
        _ = timeout_at(self.services.clock.instant(wake_at), self.wake.notified()).await;
    }

    pub fn release_bots(&self) {
        self.lock().bot_permits.clear();
    }

    pub fn is_abandoned(&self) -> bool {
        self.lock().room.is_abandoned()
    }

    pub fn is_quick_match(&self) -> bool {
        self.lock().room.pair().is_some()
    }

    /// The lower of the two players' ratings, if this is a quick match that is being played.
    pub fn live_rating(&self) -> Option<u16> {
        let state = self.code.may_be_quick().then(|| self.lock())?;
        state.room.pair().filter(|_| state.room.is_playing())?.iter().map(|player| player.rating).min()
    }

    fn handle_output(self: &Arc<Self>, RoomState { room, outboxes, wake_at, bot_permits }: &mut RoomState) {
        let metrics = &self.services.metrics;
        for output in room.take_output() {
            match output {
                RoomOutput::Send(receivers, message) => {
                    if let FromRoom::Refused(refusal) = message {
                        metrics.count_refusal(refusal);
                    }
                    let bytes = Bytes::from(wire::encode(&message));
                    // Dropping the outbox of a client that is too far behind closes its socket.
                    outboxes
                        .retain(|(id, outbox)| !receivers.contains(id) || outbox.send_bytes(bytes.clone()));
                }
                RoomOutput::Close(id) => outboxes.retain(|(other, _)| *other != id),
                RoomOutput::Store(report) => {
                    let this = self.clone();
                    self.saver.save(report, move |report, ratings| {
                        this.update(|room, now| room.stored(report, ratings, now));
                    });
                }
                RoomOutput::RoundOver(_) => _ = metrics.rounds.inc(),
            }
        }
        bot_permits.truncate(room.bots());
        if room.next_due() < *wake_at || room.is_abandoned() {
            self.wake.notify_one();
        }
    }
}
