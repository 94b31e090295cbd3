//! One client's connection to matchmaking.

use std::convert::Infallible;
use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use governor::{Quota, RateLimiter};
use tetris_net::matchmaking::{FromMatchmaker, LadderEntry, MatchmakerHello, Overview, ToMatchmaker};
use tetris_net::wire::{PING_INTERVAL_MS, TIMEOUT_MS};
use tetris_net::{Refusal, clean_name};
use tetris_room::{ConnectionId, SecretHash};
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval, timeout};

use super::client::Client;
use super::overviews::Overviews;
use super::queue::Queue;
use crate::clock::unix_ms;
use crate::deletions::Deletions;
use crate::services::Services;
use crate::socket::{CloseReason, Outbox, Socket};

const PING_INTERVAL: Duration = Duration::from_millis(PING_INTERVAL_MS as u64);
/// Requests use the database, so a connection may make far fewer of them than it may send messages.
const REQUEST_RATE: Quota =
    Quota::per_second(NonZeroU32::MIN).allow_burst(NonZeroU32::new(REQUEST_BURST).unwrap());
const REQUEST_BURST: u32 = 20;

/// A player's own ladder entry, once it has been read. That takes a query for each client, so it is read again
/// only when it has changed.
type OwnEntry = Option<Option<LadderEntry>>;

pub struct Matchmaker {
    pub queue: Queue,
    pub overviews: Overviews,
    services: Arc<Services>,
    deletions: Arc<Deletions>,
}

impl Matchmaker {
    pub fn new(services: Arc<Services>, deletions: Arc<Deletions>) -> Matchmaker {
        let (queue, overviews) = (Queue::new(services.clone()), Overviews::new(services.clone()));
        Matchmaker { queue, overviews, services, deletions }
    }

    /// Serves one connection until it ends.
    pub async fn serve(
        &self,
        id: ConnectionId,
        socket: &mut Socket,
        outbox: Outbox,
    ) -> Result<Infallible, CloseReason> {
        let MatchmakerHello { key } = socket.hello().await?;
        let client = Arc::new(Client::new(id, SecretHash::of(key), outbox));
        let (requests, unanswered) = mpsc::channel(REQUEST_BURST as usize);
        // These run side by side, so that a slow database holds up neither the pings nor the reading.
        let closed = tokio::select! {
            closed = read_requests(&client, socket, requests) => closed,
            () = self.keep_pinging(&client) => Err(Some(Refusal::Unread)),
            () = Box::pin(self.keep_answering(&client, unanswered)) => Err(None),
            () = self.services.until_stopping() => Err(Some(Refusal::Closing)),
        };
        self.queue.disconnect(&client);
        closed
    }

    /// Returns only when the client has stopped reading its messages.
    async fn keep_pinging(&self, client: &Client) {
        let mut ticks = interval(PING_INTERVAL);
        loop {
            ticks.tick().await;
            if !client.outbox.send(&FromMatchmaker::Ping(self.queue.seekers() as u32)) {
                return;
            }
        }
    }

    /// Answers requests in their order, and sends the overview whenever it has changed.
    async fn keep_answering(&self, client: &Arc<Client>, mut requests: mpsc::Receiver<ToMatchmaker>) {
        let (mut own_entry, mut last_sent, mut changes) = (None, None, self.overviews.subscribe());
        let mut ticks = interval(PING_INTERVAL);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                Some(request) = requests.recv() => {
                    self.reply(client, self.answer(client, request).await);
                    continue;
                }
                changed = changes.recv() => {
                    if changed.ok().is_some_and(|players| !players.contains(&client.key)) {
                        continue;
                    }
                    own_entry = None;
                }
                _ = ticks.tick() => {}
            }
            let latest = self.overview(client, &mut own_entry).await;
            if last_sent.replace(latest.clone()).as_ref() != Some(&latest) {
                self.reply(client, latest.map(|overview| Some(FromMatchmaker::Overview(overview))));
            }
        }
    }

    fn reply(&self, client: &Client, answer: Result<Option<FromMatchmaker>, Refusal>) {
        match answer {
            Ok(message) => message.iter().for_each(|message| _ = client.outbox.send(message)),
            Err(refusal) => client.refuse(refusal, &self.services.metrics),
        }
    }

    async fn overview(&self, client: &Client, own_entry: &mut OwnEntry) -> Result<Overview, Refusal> {
        let (services, shared) = (&self.services, self.overviews.shared().await?);
        if own_entry.is_none() {
            *own_entry = Some(services.query(services.store.ladder_entry(client.key, unix_ms())).await?);
        }
        Ok(Overview { own: own_entry.clone().flatten(), ..shared })
    }

    async fn answer(
        &self,
        client: &Arc<Client>,
        request: ToMatchmaker,
    ) -> Result<Option<FromMatchmaker>, Refusal> {
        let Matchmaker { services, queue, overviews, deletions } = self;
        match request {
            ToMatchmaker::Pong => {}
            ToMatchmaker::Rename(typed) => _ = self.rename(client, &typed)?,
            ToMatchmaker::Seek(typed) => {
                let joining = async { queue.join(client, self.rename(client, &typed)?).await };
                joining.await.inspect_err(|_| _ = queue.leave(client.id))?;
            }
            ToMatchmaker::StopSeeking => _ = queue.leave(client.id),
            ToMatchmaker::Fetch(match_id) => {
                let record = services.query(services.store.record(&match_id)).await?;
                return Ok(Some(FromMatchmaker::Match(record.ok_or(Refusal::NoSuchMatch)?)));
            }
            ToMatchmaker::Forget => {
                queue.leave(client.id);
                queue.forget(client.key);
                deletions.clone().delete(client.key).await?;
                overviews.refresh([client.key].into()).await;
                return Ok(Some(FromMatchmaker::Forgotten));
            }
        }
        Ok(None)
    }

    /// Returns the name as it will be shown.
    fn rename(&self, client: &Client, typed: &str) -> Result<String, Refusal> {
        let name = clean_name(typed).ok_or(Refusal::BadName)?;
        self.services.names.put(client.key, name.clone());
        Ok(name)
    }
}

async fn read_requests(
    client: &Client,
    socket: &mut Socket,
    requests: mpsc::Sender<ToMatchmaker>,
) -> Result<Infallible, CloseReason> {
    let rate = RateLimiter::direct(REQUEST_RATE);
    loop {
        let next = timeout(Duration::from_millis(TIMEOUT_MS.into()), socket.next());
        let request = next.await.map_err(|_| Refusal::Silent)??;
        client.knows_newer_refusals.fetch_or(matches!(request, ToMatchmaker::Rename(_)), Ordering::Relaxed);
        match request {
            ToMatchmaker::Pong => {}
            request if rate.check().is_ok() => requests.try_send(request).map_err(|_| Refusal::TooFast)?,
            _ => return Err(Some(Refusal::TooFast)),
        }
    }
}
