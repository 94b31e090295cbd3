//! One room behind its lock. After every change, this does what the room has asked for.

use std::panic::resume_unwind;
use std::sync::Arc;

use axum::body::Bytes;
use parking_lot::{Mutex, MutexGuard};
use tetris_net::event::FixtureId;
use tetris_net::room::{FromRoom, RoomHello, RoomKind, ToRoom};
use tetris_net::{EventCode, MatchId, Refusal, RoomCode, wire};
use tetris_room::{
    BotTask, ConnectionId, FixtureResult, MatchClaim, MatchReport, Pairing, Room, RoomConfig, RoomOutput,
    RoomSettings, ServerTime,
};
use tokio::sync::Notify;
use tokio::time::timeout_at;
use tracing::error;

use crate::claims;
use crate::clock::unix_ms;
use crate::limits::{Peer, Permit, Resource};
use crate::saver::MatchSaver;
use crate::services::Services;
use crate::socket::Outbox;

/// Settings that have not changed are saved again this often, since old rows are swept.
const RESAVE_MS: ServerTime = 3_600_000;

/// What a new room starts from.
pub enum Opening {
    /// It is for a quick match or a fixture.
    Paired(Pairing),
    /// It has settings if it was open before a restart.
    Friends(Option<RoomSettings>),
}

pub struct OpenRoom {
    pub code: RoomCode,
    services: Arc<Services>,
    saver: MatchSaver,
    state: Mutex<RoomState>,
    /// Ends the timer's sleep early, when something has become due sooner or the room is abandoned.
    wake: Notify,
}

pub struct RoomState {
    room: Room,
    outboxes: Vec<(ConnectionId, Outbox)>,
    /// The time until which the timer is sleeping.
    wake_at: ServerTime,
    /// There is one for each active bot.
    bot_permits: Vec<Permit>,
    /// The settings that were last sent to the database, and when.
    saved: Option<(RoomSettings, ServerTime)>,
}

impl OpenRoom {
    pub fn new(code: RoomCode, opening: Opening, services: Arc<Services>, saver: MatchSaver) -> OpenRoom {
        let (pair, settings) = match opening {
            Opening::Paired(pairing) => (Some(pairing), None),
            Opening::Friends(settings) => (None, settings),
        };
        let now = services.clock.now();
        let mut room = Room::new(RoomConfig { server_run: services.run, seed: rand::random(), pair }, now);
        settings.into_iter().for_each(|settings| room.restore(settings, now));
        let state =
            RoomState { room, outboxes: Vec::new(), wake_at: 0, bot_permits: Vec::new(), saved: None };
        OpenRoom { code, services, saver, state: Mutex::new(state), wake: Notify::new() }
    }

    pub fn lock(&self) -> MutexGuard<'_, RoomState> {
        self.state.lock()
    }

    /// Calls the state machine with the current time, and handles its output.
    pub fn update(self: &Arc<Self>, change: impl FnOnce(&mut Room, ServerTime)) {
        self.update_locked(&mut self.lock(), change);
    }

    fn update_locked(self: &Arc<Self>, state: &mut RoomState, change: impl FnOnce(&mut Room, ServerTime)) {
        let now = self.services.clock.now();
        let is_sound = state.room.guard(|room| change(room, now));
        self.handle_output(state);
        if !is_sound {
            error!("a room has panicked, and is closed");
            self.services.metrics.panics.inc();
            state.outboxes.clear();
        }
        self.save_settings(state, now);
        state.bot_permits.truncate(state.room.active_bots());
        if state.room.next_due() < state.wake_at || state.room.is_abandoned() {
            self.wake.notify_one();
        }
    }

    /// The caller passes in the result of [`OpenRoom::lock`], since it must choose when that lock is taken.
    ///
    /// The bots of a room with nobody there have no permits. Whoever comes takes them anew, and any bot for which
    /// there is none is removed.
    pub fn connect(self: &Arc<Self>, state: &mut RoomState, peer: &Peer, hello: &RoomHello, outbox: Outbox) {
        let missing = state.bot_permits.len()..state.room.bots();
        state.bot_permits.extend(missing.map_while(|_| peer.acquire(Resource::Bot).ok()));
        state.outboxes.push((peer.id, outbox));
        let permits = state.bot_permits.len();
        self.update_locked(state, |room, now| {
            if permits < room.bots() {
                room.keep_bots(permits);
                room.refuse(peer.id, Refusal::TooManyBots, now);
            }
            room.connect(peer.id, hello, now);
        });
    }

    pub fn receive(self: &Arc<Self>, peer: &Peer, message: ToRoom) {
        let mut state = self.lock();
        // If the room then refuses the bot, `update_locked` gives the permit back.
        let allowed = match message {
            ToRoom::AddBot(_) => peer.acquire(Resource::Bot).map(|permit| state.bot_permits.push(permit)),
            _ => Ok(()),
        };
        self.update_locked(&mut state, |room, now| match allowed {
            Ok(()) => room.receive(peer.id, message, now),
            Err(refusal) => room.refuse(peer.id, refusal, now),
        });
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

    pub fn is_abandoned(&self) -> bool {
        self.lock().room.is_abandoned()
    }

    pub fn is_quick_match(&self) -> bool {
        self.lock().room.kind() == RoomKind::QuickMatch
    }

    /// The fixture that this room may yet give a result to.
    pub fn awaited_fixture(&self) -> Option<(EventCode, FixtureId)> {
        self.code.fixture().filter(|_| self.lock().room.is_awaiting_result())
    }

    /// The rated match that is being played, and the lower of its two players' ratings.
    pub fn rated_match(&self) -> Option<(MatchId, u16)> {
        let state = self.code.may_be_quick().then(|| self.lock())?;
        Some((
            state.room.rated_match()?.clone(),
            state.room.pair()?.iter().map(|player| player.rating).min()?,
        ))
    }

    fn handle_output(self: &Arc<Self>, RoomState { room, outboxes, .. }: &mut RoomState) {
        let Services { metrics, names, .. } = &*self.services;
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
                RoomOutput::Claim(claim) => _ = tokio::spawn(self.clone().claim(claim)),
                RoomOutput::Store(report) => self.store(report),
                RoomOutput::Walkover(result) => _ = tokio::spawn(self.clone().settle(result)),
                RoomOutput::Think(task) => _ = tokio::spawn(self.clone().think(task)),
                RoomOutput::Renamed(key, name) => names.put(key, name),
                RoomOutput::RoundOver(_) => _ = metrics.rounds.inc(),
            }
        }
    }

    async fn claim(self: Arc<Self>, claim: MatchClaim) {
        let busy = claims::claim(&self.services, &self.code, &claim).await.ok();
        self.update(|room, now| room.claimed(busy.as_deref(), now));
    }

    /// If this fails, the fixture stays open, and its room begins to wait afresh.
    async fn settle(self: Arc<Self>, result: FixtureResult) {
        _ = self.services.query(self.services.store.settle_fixture(&result, unix_ms())).await;
    }

    fn store(self: &Arc<Self>, report: MatchReport) {
        // A match may wait for days, and must not keep a closed room in memory.
        let (this, id) = (Arc::downgrade(self), report.id.clone());
        self.saver.save(report, move |ratings| {
            if let Some(this) = this.upgrade() {
                this.update(|room, now| room.stored(&id, ratings, now));
            }
        });
    }

    async fn think(self: Arc<Self>, task: Box<BotTask>) {
        match self.services.bot_threads.run(move || task.run()).await.map_err(|error| error.try_into_panic())
        {
            Ok(found) => self.update(|room, now| room.bot_moved(&found, now)),
            // A bot's panic is its room's.
            Err(Ok(panic)) => self.update(|_, _| resume_unwind(panic)),
            Err(Err(_cancelled)) => {}
        }
    }

    fn save_settings(&self, state: &mut RoomState, now: ServerTime) {
        let Some(settings) = state.room.settings() else { return };
        if state.saved.is_none_or(|(saved, at)| saved != settings || now >= at + RESAVE_MS) {
            state.saved = Some((settings, now));
            self.services.room_settings.put(self.code.clone(), Some(settings));
        }
    }
}
