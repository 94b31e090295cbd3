//! This server's queue for quick matches. The database has the last word on who may be in it, since a player may
//! also be queueing or playing on another server.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use parking_lot::Mutex;
use tetris_net::matchmaking::FromMatchmaker;
use tetris_net::{Refusal, RoomCode};
use tetris_room::{ConnectionId, MatchQueue, RatedPlayer, SecretHash, Seeker};
use tokio::time::sleep;

use super::client::Client;
use crate::claims::is_in_rated_match;
use crate::clock::unix_ms;
use crate::services::Services;
use crate::store::INITIAL_RATING;

const PAIRING_INTERVAL: Duration = Duration::from_millis(250);
/// Those who are left waiting are checked against the database after this many rounds of pairing.
const ROUNDS_A_CHECK: u32 = 4;

pub struct Queue {
    services: Arc<Services>,
    waiting: Mutex<Waiting>,
    /// Of two tabs that join at once, the same one must come last here and in the database.
    joining: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Waiting {
    queue: MatchQueue,
    /// Everyone who is seeking, including those whose pairing is being written.
    clients: HashMap<ConnectionId, Arc<Client>>,
}

impl Queue {
    pub fn new(services: Arc<Services>) -> Queue {
        Queue { services, waiting: Mutex::default(), joining: Default::default() }
    }

    pub fn seekers(&self) -> usize {
        self.waiting.lock().queue.seekers().len()
    }

    pub async fn join(&self, client: &Arc<Client>, name: String) -> Result<(), Refusal> {
        let (services, connection, key) = (&self.services, client.id, client.key);
        services.require_storage()?;
        if is_in_rated_match(services, key).await? {
            return Err(Refusal::InRatedMatch);
        }
        let entry = services.query(services.store.ladder_entry(key, unix_ms())).await?;
        let player = RatedPlayer { key, name, rating: entry.map_or(INITIAL_RATING, |entry| entry.rating) };

        let _turn = self.joining.lock().await;
        services.require_storage()?;
        client.has_sought.store(true, Ordering::Relaxed);
        services.query(services.store.add_seeker(key, connection, unix_ms())).await?;
        let mut waiting = self.waiting.lock();
        waiting.clients.insert(connection, client.clone());
        let displaced = waiting.queue.join(Seeker { connection, player, since: services.clock.now() });
        drop(waiting);
        displaced.into_iter().for_each(|older| self.dismiss(older, Refusal::SeekingElsewhere));
        Ok(())
    }

    /// Returns the client, if it was seeking.
    pub fn leave(&self, connection: ConnectionId) -> Option<Arc<Client>> {
        let mut waiting = self.waiting.lock();
        waiting.queue.leave(connection);
        waiting.clients.remove(&connection)
    }

    pub fn disconnect(&self, client: &Client) {
        self.leave(client.id);
        if client.has_sought.load(Ordering::Relaxed) {
            let (services, key, connection) = (self.services.clone(), client.key, client.id);
            tokio::spawn(async move { services.query(services.store.remove_seeker(key, connection)).await });
        }
    }

    /// Ends the seeking of a deleted player's other tab.
    pub fn forget(&self, key: SecretHash) {
        let connection = self.waiting.lock().queue.find(key);
        connection.into_iter().for_each(|connection| self.dismiss(connection, Refusal::Deleted));
    }

    fn dismiss(&self, connection: ConnectionId, refusal: Refusal) {
        if let Some(client) = self.leave(connection) {
            client.refuse(refusal, &self.services.metrics);
        }
    }

    /// Pairs the players who suit each other, for as long as the server runs.
    pub async fn keep_pairing(&self) {
        loop {
            for _ in 0..ROUNDS_A_CHECK {
                sleep(PAIRING_INTERVAL).await;
                let pairs = self.waiting.lock().queue.pair(self.services.clock.now());
                for pair in pairs {
                    self.send_to_room(pair).await;
                }
                self.services.metrics.seekers.set(self.seekers() as i64);
            }
            self.check_seekers().await;
        }
    }

    async fn send_to_room(&self, pair: [Seeker; 2]) {
        let (services, code) = (&self.services, RoomCode::quick(rand::random));
        let pairing = async {
            services.require_storage()?;
            services.query(services.store.begin_pairing(&code, &pair, unix_ms())).await
        };
        let refusals = pairing.await.unwrap_or_else(|refusal| [Some(refusal); 2]);
        for (seeker, refusal) in pair.into_iter().zip(refusals) {
            match refusal {
                Some(refusal) => self.dismiss(seeker.connection, refusal),
                None if refusals != [None, None] => self.put_back(seeker),
                None => {
                    if let Some(client) = self.leave(seeker.connection) {
                        client.outbox.send(&FromMatchmaker::Paired(code.clone()));
                    }
                }
            }
        }
    }

    /// Returns a seeker whose opponent has dropped out, unless they have stopped or joined again meanwhile.
    fn put_back(&self, seeker: Seeker) {
        let mut waiting = self.waiting.lock();
        match waiting.queue.find(seeker.player.key) {
            None if waiting.clients.contains_key(&seeker.connection) => _ = waiting.queue.join(seeker),
            Some(newer) if newer != seeker.connection => {
                drop(waiting);
                self.dismiss(seeker.connection, Refusal::SeekingElsewhere);
            }
            _ => {}
        }
    }

    async fn check_seekers(&self) {
        let (services, seekers) = (&self.services, self.waiting.lock().queue.seekers().to_vec());
        for seeker in seekers {
            let refusal = match services.require_storage() {
                Ok(()) => {
                    services.query(services.store.check_seeker(&seeker, unix_ms())).await.ok().flatten()
                }
                Err(refusal) => Some(refusal),
            };
            refusal.into_iter().for_each(|refusal| self.dismiss(seeker.connection, refusal));
        }
    }
}
