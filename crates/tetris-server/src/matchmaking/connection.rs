//! One client's connection to matchmaking.

use std::convert::Infallible;
use std::sync::Arc;

use tetris_net::matchmaking::{FromMatchmaker, LadderEntry, MatchmakerHello, Overview, ToMatchmaker};
use tetris_net::{Refusal, clean_name};
use tetris_room::SecretHash;
use tokio::sync::mpsc;
use tokio::time::{MissedTickBehavior, interval};

use super::client::Client;
use super::overviews::Overviews;
use super::queue::Queue;
use super::{clubs, organising};
use crate::clock::unix_ms;
use crate::deletions::Deletions;
use crate::limits::Peer;
use crate::requests::{PING_INTERVAL, REQUEST_BURST, keep_pinging, keep_reading};
use crate::services::Services;
use crate::socket::{CloseReason, Outbox, Socket};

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
        peer: &Peer,
        socket: &mut Socket,
        outbox: Outbox,
    ) -> Result<Infallible, CloseReason> {
        let MatchmakerHello { key } = socket.hello().await?;
        let client = Arc::new(Client::new(peer.id, SecretHash::of(key), outbox));
        let (requests, unanswered) = mpsc::channel(REQUEST_BURST as usize);
        // These run side by side, so that a slow database holds up neither the pings nor the reading.
        let closed = tokio::select! {
            closed = keep_reading(socket, ToMatchmaker::Pong, |request| requests.try_send(request).is_ok()) => closed,
            closed = keep_pinging(&client.outbox, || FromMatchmaker::Ping(self.queue.seekers() as u32)) => closed,
            () = Box::pin(self.keep_answering(&client, peer, unanswered)) => Err(None),
            () = self.services.until_stopping() => Err(Some(Refusal::Closing)),
        };
        self.queue.disconnect(&client);
        closed
    }

    /// Answers requests in their order, and sends the overview whenever it has changed.
    async fn keep_answering(
        &self,
        client: &Arc<Client>,
        peer: &Peer,
        mut requests: mpsc::Receiver<ToMatchmaker>,
    ) {
        let (mut own_entry, mut last_sent, mut changes) = (None, None, self.overviews.subscribe());
        let mut ticks = interval(PING_INTERVAL);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                biased;
                Some(request) = requests.recv() => {
                    self.reply(client, self.answer(client, peer, request).await);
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
        peer: &Peer,
        request: ToMatchmaker,
    ) -> Result<Option<FromMatchmaker>, Refusal> {
        let Matchmaker { services, queue, overviews, deletions } = self;
        Ok(Some(match request {
            ToMatchmaker::Pong => return Ok(None),
            ToMatchmaker::Rename(typed) => return self.rename(client, &typed).map(|_| None),
            ToMatchmaker::Seek(typed) => {
                let joining = async { queue.join(client, self.rename(client, &typed)?).await };
                return joining.await.inspect_err(|_| _ = queue.leave(client.id)).map(|()| None);
            }
            ToMatchmaker::StopSeeking => {
                queue.leave(client.id);
                return Ok(None);
            }
            ToMatchmaker::Fetch(id) => FromMatchmaker::Match(
                services.query(services.store.record(&id)).await?.ok_or(Refusal::NoSuchMatch)?,
            ),
            ToMatchmaker::Forget => {
                queue.leave(client.id);
                queue.forget(client.key);
                deletions.clone().delete(client.key).await?;
                overviews.refresh([client.key].into()).await;
                FromMatchmaker::Forgotten
            }
            ToMatchmaker::MakeEvent(event) => {
                FromMatchmaker::EventMade(organising::make_event(services, peer, *event).await?)
            }
            ToMatchmaker::MakeClub { title, organiser } => {
                FromMatchmaker::ClubMade(organising::make_club(services, peer, &title, organiser).await?)
            }
            ToMatchmaker::Club(request) => {
                FromMatchmaker::Club(Box::new(clubs::answer(services, client.key, request).await?))
            }
            ToMatchmaker::Submit(table, replay) => {
                let places = clubs::submit(services, client.key, table, replay).await;
                FromMatchmaker::Submitted(
                    places.inspect_err(|&refusal| services.metrics.count_refusal(refusal)),
                )
            }
            ToMatchmaker::FetchEntry(id) => FromMatchmaker::Entry(
                services.query(services.store.entry_replay(id)).await?.ok_or(Refusal::NoSuchEntry)?,
            ),
        }))
    }

    /// Returns the name as it will be shown.
    fn rename(&self, client: &Client, typed: &str) -> Result<String, Refusal> {
        let name = clean_name(typed).ok_or(Refusal::BadName)?;
        self.services.names.put(client.key, name.clone());
        Ok(name)
    }
}
