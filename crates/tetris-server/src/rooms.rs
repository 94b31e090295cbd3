//! The open rooms. Each has a lock and a timer of its own, so none waits for another.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Bytes;
use parking_lot::Mutex;
use tetris_net::matchmaking::MAX_LIVE_MATCHES;
use tetris_net::room::{FromRoom, RoomHello, ToRoom};
use tetris_net::{Refusal, RoomCode, wire};
use tetris_room::{ConnectionId, MatchReport, RatedPlayer, Room, RoomConfig, RoomOutput, ServerTime};
use tokio::sync::Notify;
use tokio::time::{interval, sleep, timeout_at};
use tracing::{debug, error, info, warn};

use crate::door::{Holding, Lease, Pass};
use crate::hub::Hub;
use crate::socket::{Ending, Outbox, Socket};
use crate::store;

/// A match that the database did not take is offered again after a wait that doubles, for about half a day.
const FIRST_RETRY: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(30);
const MOST_TRIES: u32 = 1500;
const MOST_UNSTORED: i64 = 10_000;
const PAIRING_LINGERS: Duration = Duration::from_secs(30);
const LIVE_REFRESH_MS: u32 = 2000;

#[derive(Default)]
pub struct Rooms(Mutex<HashMap<RoomCode, Arc<Hosted>>>);

struct Hosted {
    code: RoomCode,
    state: Mutex<State>,
    /// Its timer must look again.
    nudge: Notify,
}

struct State {
    room: Room,
    outboxes: Vec<(ConnectionId, Outbox)>,
    /// When its timer will next fire.
    alarm: ServerTime,
    bots: Vec<Lease>,
}

impl Rooms {
    fn all(&self) -> Vec<Arc<Hosted>> {
        self.0.lock().values().cloned().collect()
    }

    pub fn close(&self, hub: &Arc<Hub>) {
        self.all().iter().for_each(|hosted| hosted.act(hub, Room::close));
    }

    /// For when the rounds can be waited for no longer.
    pub fn turn_all_out(&self) {
        for hosted in self.all() {
            for (_, outbox) in hosted.state.lock().outboxes.drain(..) {
                outbox.tell(&FromRoom::Refused(Refusal::Closing));
            }
        }
    }
}

/// Serves one connection to a room, to its end.
pub async fn attend(
    pass: &Pass,
    code: RoomCode,
    socket: &mut Socket,
    outbox: Outbox,
) -> Result<Infallible, Ending> {
    let (hub, connection) = (pass.hub(), pass.connection);
    let hello = socket.hello().await?;
    // Boxed, or every connection would keep room for a query for as long as it lasts.
    let pair = Box::pin(find_pair(hub, &code)).await;
    let hosted = enter(pass, code, pair, hello, outbox)?;
    loop {
        match socket.next().await {
            Ok(message @ ToRoom::AddBot(_)) => hosted.add_bot(pass, message),
            Ok(message) => hosted.act(hub, |room, now| room.receive(connection, message, now)),
            Err(ending) => {
                hosted.state.lock().outboxes.retain(|(own, _)| *own != connection);
                hosted.act(hub, |room, now| room.disconnect(connection, now));
                return Err(ending);
            }
        }
    }
}

/// If the database does not answer, the two still meet, in a room that is not rated.
async fn find_pair(hub: &Hub, code: &RoomCode) -> Option<[RatedPlayer; 2]> {
    if !code.may_be_quick() || hub.rooms.0.lock().contains_key(code) {
        return None;
    }
    hub.ask_store(hub.store.pairing(code)).await.ok()?
}

fn enter(
    pass: &Pass,
    code: RoomCode,
    pair: Option<[RatedPlayer; 2]>,
    hello: RoomHello,
    outbox: Outbox,
) -> Result<Arc<Hosted>, Refusal> {
    let (hub, connection) = (pass.hub(), pass.connection);
    // It is held until the client is in, so that the room cannot be found deserted meanwhile.
    let mut rooms = hub.rooms.0.lock();
    let hosted = match rooms.get(&code) {
        Some(hosted) => hosted.clone(),
        None if hub.is_closing() => return Err(Refusal::Closing),
        None => rooms.entry(code.clone()).insert_entry(Hosted::open(pass, code, pair)?).get().clone(),
    };
    let mut state = hosted.state.lock();
    drop(rooms);
    state.outboxes.push((connection, outbox));
    state.room.connect(connection, &hello, hub.now());
    hosted.carry_out(hub, &mut state);
    drop(state);
    Ok(hosted)
}

impl Hosted {
    fn open(pass: &Pass, code: RoomCode, pair: Option<[RatedPlayer; 2]>) -> Result<Arc<Hosted>, Refusal> {
        let (hub, lease) = (pass.hub(), pass.lease(Holding::Room)?);
        debug!(room = code.as_str(), "a room was opened");
        let room = Room::new(RoomConfig { server_run: hub.run, seed: rand::random(), pair }, hub.now());
        let state = Mutex::new(State { room, outboxes: Vec::new(), alarm: 0, bots: Vec::new() });
        let hosted = Arc::new(Hosted { code, state, nudge: Notify::new() });
        tokio::spawn(hosted.clone().keep_time(hub.clone(), lease));
        Ok(hosted)
    }

    fn add_bot(self: &Arc<Hosted>, pass: &Pass, message: ToRoom) {
        let (mut state, now) = (self.state.lock(), pass.hub().now());
        match pass.lease(Holding::Bot) {
            Ok(lease) => {
                state.bots.push(lease);
                state.room.receive(pass.connection, message, now);
            }
            Err(refusal) => state.room.refuse(pass.connection, refusal, now),
        }
        self.carry_out(pass.hub(), &mut state);
    }

    fn act(self: &Arc<Hosted>, hub: &Arc<Hub>, act: impl FnOnce(&mut Room, ServerTime)) {
        let mut state = self.state.lock();
        act(&mut state.room, hub.now());
        self.carry_out(hub, &mut state);
    }

    fn carry_out(self: &Arc<Hosted>, hub: &Arc<Hub>, State { room, outboxes, alarm, bots }: &mut State) {
        for out in room.take_output() {
            match out {
                RoomOutput::Send(connections, message) => {
                    if let FromRoom::Refused(refusal) = message {
                        hub.metrics.count_refusal(refusal);
                    }
                    let bytes = Bytes::from(wire::encode(&message));
                    outboxes.retain(|(connection, outbox)| {
                        !connections.contains(connection) || outbox.send(bytes.clone())
                    });
                }
                RoomOutput::Close(connection) => outboxes.retain(|(own, _)| *own != connection),
                RoomOutput::Store(report) => {
                    let waiting = hub.metrics.unstored.inc();
                    tokio::spawn(self.clone().store(hub.clone(), report, waiting < MOST_UNSTORED));
                }
                RoomOutput::RoundOver(_) => _ = hub.metrics.rounds.inc(),
            }
        }
        bots.truncate(room.bots());
        if room.next_due() < *alarm || room.is_abandoned() {
            self.nudge.notify_one();
        }
    }

    async fn keep_time(self: Arc<Hosted>, hub: Arc<Hub>, lease: Lease) {
        while let Some(alarm) = self.wind(&hub) {
            _ = timeout_at(hub.instant(alarm), self.nudge.notified()).await;
        }
        debug!(room = self.code.as_str(), "a room was closed");
        self.state.lock().bots.clear();
        drop(lease);
        if self.state.lock().room.pair().is_some() {
            // The other player may still be on their way.
            sleep(PAIRING_LINGERS).await;
            if !hub.rooms.0.lock().contains_key(&self.code) {
                _ = Box::pin(hub.ask_store(hub.store.end_pairing(&self.code))).await;
            }
        }
    }

    /// Does what is due, and says when more will be; or takes a deserted room off the list.
    fn wind(self: &Arc<Hosted>, hub: &Arc<Hub>) -> Option<ServerTime> {
        self.act(hub, Room::advance);
        if self.state.lock().room.is_abandoned() {
            let mut rooms = hub.rooms.0.lock();
            if self.state.lock().room.is_abandoned() {
                rooms.remove(&self.code);
                return None;
            }
        }
        let mut state = self.state.lock();
        state.alarm = state.room.next_due();
        Some(state.alarm)
    }

    async fn store(self: Arc<Hosted>, hub: Arc<Hub>, report: MatchReport, may_wait: bool) {
        let (ended, mut wait) = (store::date(), FIRST_RETRY);
        for tries_left in (0..if may_wait { MOST_TRIES } else { 1 }).rev() {
            let turn = hub.storing.acquire().await;
            let ratings = hub.ask_store(hub.store.save_match(&report, ended)).await.ok();
            drop(turn);
            let is_stored = ratings.is_some();
            if is_stored || wait == FIRST_RETRY {
                self.act(&hub, |room, now| room.stored(&report, ratings, now));
            }
            if is_stored {
                info!(players = report.players.len(), rated = report.is_rated, "a match was stored");
                hub.metrics.matches.inc();
                break;
            } else if tries_left == 0 {
                error!("a match could not be stored, and is given up");
            } else {
                warn!(seconds = wait.as_secs(), "a match could not be stored, and will be tried again");
                sleep(wait).await;
                wait = (wait * 2).min(LONGEST_RETRY);
            }
        }
        hub.metrics.unstored.dec();
    }
}

/// For ever, marks its strongest quick matches as live. A mark runs out, so a server that is killed leaves none.
pub async fn show_live(hub: Arc<Hub>) {
    let mut ticks = interval(Duration::from_millis(LIVE_REFRESH_MS.into()));
    loop {
        ticks.tick().await;
        let strength = |hosted: &Hosted| {
            let state = hosted.code.may_be_quick().then(|| hosted.state.lock())?;
            state.room.pair().filter(|_| state.room.is_playing())?.iter().map(|player| player.rating).min()
        };
        let mut live: Vec<_> =
            hub.rooms.all().into_iter().filter_map(|hosted| Some((strength(&hosted)?, hosted))).collect();
        live.sort_by_key(|&(strength, _)| std::cmp::Reverse(strength));
        let codes: Vec<_> = live.iter().take(MAX_LIVE_MATCHES).map(|(_, hosted)| &hosted.code).collect();
        if !codes.is_empty() {
            let until = store::date() + 2 * i64::from(LIVE_REFRESH_MS);
            _ = hub.ask_store(hub.store.mark_live(&codes, until)).await;
        }
    }
}
