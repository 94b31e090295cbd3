//! The matchmaking socket: the queue for quick matches, the ladder, and players' requests to the database.

use std::collections::HashMap;
use std::convert::Infallible;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use governor::{Quota, RateLimiter};
use parking_lot::Mutex;
use tetris_net::matchmaking::{FromMatchmaker, LadderEntry, MatchmakerHello, Overview, ToMatchmaker};
use tetris_net::wire::{PING_INTERVAL_MS, TIMEOUT_MS};
use tetris_net::{Refusal, RoomCode, clean_name};
use tetris_room::{ConnectionId, MatchQueue, RatedPlayer, SecretHash};
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};

use crate::clock::unix_ms;
use crate::services::Services;
use crate::socket::{CloseReason, Outbox, Socket};
use crate::store::INITIAL_RATING;

const PING_INTERVAL: Duration = Duration::from_millis(PING_INTERVAL_MS as u64);
const PAIRING_INTERVAL: Duration = Duration::from_millis(250);
/// A player's own ladder entry takes a query for each client, so it is read less often than the ladder.
const OWN_ENTRY_MAX_AGE: Duration = Duration::from_secs(9);
/// Requests use the database, so a connection may make far fewer of them than it may send messages.
const REQUEST_RATE: Quota =
    Quota::per_second(NonZeroU32::MIN).allow_burst(NonZeroU32::new(REQUEST_BURST).unwrap());
const REQUEST_BURST: u32 = 20;

/// A value from the database, and when it was read.
type Cached<T> = Option<(Instant, T)>;

pub struct Matchmaker {
    services: Arc<Services>,
    queue: Mutex<MatchQueue>,
    outboxes: Mutex<HashMap<ConnectionId, Outbox>>,
    /// The part of the overview that is the same for everyone.
    overview: tokio::sync::Mutex<Cached<Result<Overview, Refusal>>>,
}

impl Matchmaker {
    pub fn new(services: Arc<Services>) -> Matchmaker {
        Matchmaker {
            services,
            queue: Mutex::default(),
            outboxes: Mutex::default(),
            overview: Default::default(),
        }
    }

    /// Serves one connection until it ends.
    pub async fn serve(
        &self,
        id: ConnectionId,
        socket: &mut Socket,
        outbox: Outbox,
    ) -> Result<Infallible, CloseReason> {
        let MatchmakerHello { key } = socket.hello().await?;
        self.outboxes.lock().insert(id, outbox.clone());
        let connection = Connection { matchmaker: self, id, key: SecretHash::of(key), outbox };
        let (requests, unanswered) = mpsc::channel(REQUEST_BURST as usize);
        // These run side by side, so that a slow database holds up neither the pings nor the reading.
        let closed = tokio::select! {
            closed = read_requests(socket, requests) => closed,
            () = connection.keep_pinging() => Err(Some(Refusal::Unread)),
            () = Box::pin(connection.keep_answering(unanswered)) => Err(None),
            () = self.services.until_stopping() => Err(Some(Refusal::Closing)),
        };
        self.queue.lock().leave(id);
        self.outboxes.lock().remove(&id);
        closed
    }

    /// Pairs the players who suit each other, for as long as the server runs.
    pub async fn keep_pairing(self: Arc<Self>) {
        let mut ticks = interval(PAIRING_INTERVAL);
        loop {
            ticks.tick().await;
            let mut queue = self.queue.lock();
            for pair in queue.pair(self.services.clock.now()) {
                tokio::spawn(self.clone().send_to_room(pair));
            }
            self.services.metrics.seekers.set(queue.seekers() as i64);
        }
    }

    async fn send_to_room(self: Arc<Self>, pair: [(ConnectionId, RatedPlayer); 2]) {
        let [(first_id, first), (second_id, second)] = pair;
        let (services, code) = (&self.services, RoomCode::quick(rand::random));
        // If this fails, the two still play, but their match is not rated.
        _ = services.query(services.store.begin_pairing(&code, &[first, second], unix_ms())).await;
        let outboxes = self.outboxes.lock();
        for outbox in [first_id, second_id].iter().filter_map(|id| outboxes.get(id)) {
            outbox.send(&FromMatchmaker::Paired(code.clone()));
        }
    }

    /// The result is cached, so that more clients do not mean more queries.
    async fn shared_overview(&self) -> Result<Overview, Refusal> {
        let mut cached = self.overview.lock().await;
        if let Some((_, overview)) = cached.as_ref().filter(|(read, _)| read.elapsed() < PING_INTERVAL / 2) {
            return overview.clone();
        }
        let Services { store, options, .. } = &*self.services;
        let read = async {
            let (ladder, live) = (store.ladder().await?, store.live(unix_ms()).await?);
            Ok(Overview { own: None, ladder, live, days_kept: options.keep })
        };
        let overview = self.services.query(read).await;
        cached.insert((Instant::now(), overview)).1.clone()
    }
}

async fn read_requests(
    socket: &mut Socket,
    requests: mpsc::Sender<ToMatchmaker>,
) -> Result<Infallible, CloseReason> {
    let rate = RateLimiter::direct(REQUEST_RATE);
    loop {
        let next = timeout(Duration::from_millis(TIMEOUT_MS.into()), socket.next());
        match next.await.map_err(|_| Refusal::Silent)?? {
            ToMatchmaker::Pong => {}
            request if rate.check().is_ok() => requests.try_send(request).map_err(|_| Refusal::TooFast)?,
            _ => return Err(Some(Refusal::TooFast)),
        }
    }
}

struct Connection<'a> {
    matchmaker: &'a Matchmaker,
    id: ConnectionId,
    key: SecretHash,
    outbox: Outbox,
}

impl Connection<'_> {
    /// Returns only when the client has stopped reading its messages.
    async fn keep_pinging(&self) {
        let mut ticks = interval(PING_INTERVAL);
        loop {
            ticks.tick().await;
            let seekers = self.matchmaker.queue.lock().seekers() as u32;
            if !self.outbox.send(&FromMatchmaker::Ping(seekers)) {
                return;
            }
        }
    }

    /// Answers requests in their order, and sends the overview whenever it has changed.
    async fn keep_answering(&self, mut requests: mpsc::Receiver<ToMatchmaker>) {
        let mut own_entry: Cached<Option<LadderEntry>> = None;
        let mut last_sent = None;
        let mut ticks = interval(PING_INTERVAL);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let answer = tokio::select! {
                biased;
                Some(request) = requests.recv() => {
                    own_entry.take_if(|_| request == ToMatchmaker::Forget);
                    self.answer(request).await
                }
                now = ticks.tick() => {
                    own_entry.take_if(|(read, _)| now > *read + OWN_ENTRY_MAX_AGE);
                    let latest = self.overview(&mut own_entry).await;
                    if last_sent.replace(latest.clone()).as_ref() == Some(&latest) {
                        continue;
                    }
                    latest.map(|overview| Some(FromMatchmaker::Overview(overview)))
                }
            };
            let answer =
                answer.inspect_err(|&refusal| self.matchmaker.services.metrics.count_refusal(refusal));
            if let Some(message) = answer.unwrap_or_else(|refusal| Some(FromMatchmaker::Refused(refusal))) {
                self.outbox.send(&message);
            }
        }
    }

    async fn overview(&self, own_entry: &mut Cached<Option<LadderEntry>>) -> Result<Overview, Refusal> {
        let services = &self.matchmaker.services;
        let shared = self.matchmaker.shared_overview().await?;
        if own_entry.is_none() {
            *own_entry = Some((Instant::now(), services.query(services.store.ladder_entry(self.key)).await?));
        }
        Ok(Overview { own: own_entry.clone().and_then(|(_, entry)| entry), ..shared })
    }

    async fn answer(&self, request: ToMatchmaker) -> Result<Option<FromMatchmaker>, Refusal> {
        let Connection { matchmaker: Matchmaker { services, queue, overview, .. }, id, key, .. } = *self;
        match request {
            ToMatchmaker::Pong | ToMatchmaker::Rename(_) => {}
            ToMatchmaker::Seek(name) => {
                let name = clean_name(&name).ok_or(Refusal::BadName)?;
                let entry = services.query(services.store.ladder_entry(key)).await?;
                let rating = entry.map_or(INITIAL_RATING, |entry| entry.rating);
                queue.lock().join(id, RatedPlayer { key, name, rating }, services.clock.now());
            }
            ToMatchmaker::StopSeeking => queue.lock().leave(id),
            ToMatchmaker::Fetch(match_id) => {
                let record = services.query(services.store.record(&match_id)).await?;
                return Ok(Some(FromMatchmaker::Match(record.ok_or(Refusal::NoSuchMatch)?)));
            }
            ToMatchmaker::Forget => {
                queue.lock().leave(id);
                while services.query(services.store.forget_some(key)).await? {}
                // The cached ladder may still show the player's name.
                overview.lock().await.take();
                return Ok(Some(FromMatchmaker::Forgotten));
            }
        }
        Ok(None)
    }
}
