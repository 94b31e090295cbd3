//! The hall: the queue for quick matches, the ladder, and what a player may ask of the database.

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
use tokio::sync::{mpsc, watch};
use tokio::time::{Instant, MissedTickBehavior, interval, timeout};

use crate::door::Pass;
use crate::hub::Hub;
use crate::socket::{Ending, Outbox, Socket};
use crate::store::{self, INITIAL_RATING};

const PULSE: Duration = Duration::from_millis(PING_INTERVAL_MS as u64);
const OWN_STANDING: Duration = Duration::from_secs(9);
const PAIRING: Duration = Duration::from_millis(250);
/// Of a connection's requests that take the database.
const REQUESTS: Quota = Quota::per_second(NonZeroU32::MIN).allow_burst(NonZeroU32::new(BURST).unwrap());
const BURST: u32 = 20;

#[derive(Default)]
pub struct Hall {
    queue: Mutex<MatchQueue>,
    visitors: Mutex<HashMap<ConnectionId, Outbox>>,
    /// The part that is the same for everyone, and when it was read.
    overview: tokio::sync::Mutex<Option<(Instant, Result<Overview, Refusal>)>>,
    is_closed: watch::Sender<bool>,
}

impl Hall {
    pub fn close(&self) {
        self.is_closed.send_replace(true);
    }
}

/// Serves one connection to the hall, to its end.
pub async fn attend(pass: &Pass, socket: &mut Socket, outbox: Outbox) -> Result<Infallible, Ending> {
    let MatchmakerHello { key } = socket.hello().await?;
    let matchmaking = &pass.hub().matchmaking;
    matchmaking.visitors.lock().insert(pass.connection, outbox.clone());
    let visitor = Visitor { hub: pass.hub(), connection: pass.connection, key: SecretHash::of(key), outbox };
    let (requests, waiting) = mpsc::channel(BURST as usize);
    let mut is_closed = matchmaking.is_closed.subscribe();
    // Side by side, so that a slow database holds up neither the pulse nor the reading.
    let ending = tokio::select! {
        ending = listen(socket, requests) => ending,
        () = visitor.pulse() => Err(Some(Refusal::Unread)),
        () = Box::pin(visitor.serve(waiting)) => Err(None),
        _ = is_closed.wait_for(|is_closed| *is_closed) => Err(Some(Refusal::Closing)),
    };
    matchmaking.queue.lock().leave(pass.connection);
    matchmaking.visitors.lock().remove(&pass.connection);
    ending
}

async fn listen(socket: &mut Socket, requests: mpsc::Sender<ToMatchmaker>) -> Result<Infallible, Ending> {
    let rate = RateLimiter::direct(REQUESTS);
    loop {
        match timeout(Duration::from_millis(TIMEOUT_MS.into()), socket.next())
            .await
            .map_err(|_| Refusal::Silent)??
        {
            ToMatchmaker::Pong => {}
            request if rate.check().is_ok() => requests.try_send(request).map_err(|_| Refusal::TooFast)?,
            _ => return Err(Some(Refusal::TooFast)),
        }
    }
}

struct Visitor<'a> {
    hub: &'a Hub,
    connection: ConnectionId,
    key: SecretHash,
    outbox: Outbox,
}

impl Visitor<'_> {
    async fn pulse(&self) {
        let mut ticks = interval(PULSE);
        loop {
            ticks.tick().await;
            if !self.outbox.tell(&FromMatchmaker::Ping(self.hub.matchmaking.queue.lock().seekers() as u32)) {
                return;
            }
        }
    }

    /// Answers requests in their order, and sends the overview whenever it has changed.
    async fn serve(&self, mut requests: mpsc::Receiver<ToMatchmaker>) {
        let (mut ticks, mut own, mut shown) = (interval(PULSE), None::<(Instant, _)>, None);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let answer = tokio::select! {
                biased;
                Some(request) = requests.recv() => {
                    own.take_if(|_| request == ToMatchmaker::Forget);
                    self.answer(request).await
                }
                now = ticks.tick() => {
                    own.take_if(|(read, _)| now > *read + OWN_STANDING);
                    let latest = self.overview(&mut own).await;
                    let is_news = shown.replace(latest.clone()).as_ref() != Some(&latest);
                    if is_news { latest.map(|overview| Some(FromMatchmaker::Overview(overview))) } else { Ok(None) }
                }
            };
            let answer = answer.inspect_err(|&refusal| self.hub.metrics.count_refusal(refusal));
            if let Some(message) = answer.unwrap_or_else(|refusal| Some(FromMatchmaker::Refused(refusal))) {
                self.outbox.tell(&message);
            }
        }
    }

    /// `own` is the player's standing and when it was read, unless it must be read again.
    async fn overview(&self, own: &mut Option<(Instant, Option<LadderEntry>)>) -> Result<Overview, Refusal> {
        let hub = self.hub;
        let shared = shared_overview(hub).await?;
        if own.is_none() {
            *own = Some((Instant::now(), hub.ask_store(hub.store.ladder_entry(self.key)).await?));
        }
        Ok(Overview { own: own.clone().and_then(|(_, ladder_entry)| ladder_entry), ..shared })
    }

    async fn answer(&self, request: ToMatchmaker) -> Result<Option<FromMatchmaker>, Refusal> {
        let Visitor { hub, connection, key, .. } = *self;
        match request {
            ToMatchmaker::Pong => {}
            ToMatchmaker::Seek(name) => {
                let name = clean_name(&name).ok_or(Refusal::BadName)?;
                let rating = hub
                    .ask_store(hub.store.ladder_entry(key))
                    .await?
                    .map_or(INITIAL_RATING, |own| own.rating);
                hub.matchmaking.queue.lock().join(connection, RatedPlayer { key, name, rating }, hub.now());
            }
            ToMatchmaker::StopSeeking => hub.matchmaking.queue.lock().leave(connection),
            ToMatchmaker::Fetch(id) => {
                let record = hub.ask_store(hub.store.record(&id)).await?;
                return Ok(Some(FromMatchmaker::Match(record.ok_or(Refusal::NoSuchMatch)?)));
            }
            ToMatchmaker::Forget => {
                hub.matchmaking.queue.lock().leave(connection);
                while hub.ask_store(hub.store.forget_some(key)).await? {}
                hub.matchmaking.overview.lock().await.take();
                return Ok(Some(FromMatchmaker::Forgotten));
            }
        }
        Ok(None)
    }
}

/// The database is asked once in a pulse, however many are looking.
async fn shared_overview(hub: &Hub) -> Result<Overview, Refusal> {
    let mut kept = hub.matchmaking.overview.lock().await;
    if let Some((_, overview)) = kept.as_ref().filter(|(read, _)| read.elapsed() < PULSE / 2) {
        return overview.clone();
    }
    let read = async {
        let (ladder, live) = (hub.store.ladder().await?, hub.store.live(store::date()).await?);
        Ok(Overview { own: None, ladder, live, days_kept: hub.options.keep })
    };
    let overview = hub.ask_store(read).await;
    kept.insert((Instant::now(), overview)).1.clone()
}

/// For ever, sends those who suit each other to a room.
pub async fn pair_seekers(hub: Arc<Hub>) {
    let mut ticks = interval(PAIRING);
    loop {
        ticks.tick().await;
        let mut queue = hub.matchmaking.queue.lock();
        for pair in queue.pair(hub.now()) {
            tokio::spawn(introduce(hub.clone(), pair));
        }
        hub.metrics.seekers.set(queue.seekers() as i64);
    }
}

async fn introduce(hub: Arc<Hub>, [(first, one), (second, other)]: [(ConnectionId, RatedPlayer); 2]) {
    let code = RoomCode::quick(rand::random);
    // If this fails, their match is only not rated.
    _ = hub.ask_store(hub.store.begin_pairing(&code, &[one, other], store::date())).await;
    let visitors = hub.matchmaking.visitors.lock();
    for outbox in [first, second].iter().filter_map(|connection| visitors.get(connection)) {
        outbox.tell(&FromMatchmaker::Paired(code.clone()));
    }
}
