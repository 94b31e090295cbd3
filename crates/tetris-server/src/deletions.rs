//! Deletes a player from everywhere that they can be: the database and its files, open rooms, and matches that
//! wait to be stored.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use tetris_net::Refusal;
use tetris_room::SecretHash;
use tokio::sync::Mutex;
use tokio::time::{Instant, interval, sleep_until};
use tracing::warn;

use crate::clock::unix_ms;
use crate::rooms::Rooms;
use crate::saver::MatchSaver;
use crate::services::Services;
use crate::store::DAY_MS;

const RETRY_INTERVAL: Duration = Duration::from_secs(10);
/// After a rewrite, the database is left to other work for this many times as long as that took.
const REST_FACTOR: u32 = 4;

pub struct Deletions {
    services: Arc<Services>,
    rooms: Arc<Rooms>,
    saver: MatchSaver,
    started_at: i64,
    /// The date of each recent deletion that has been applied. To apply it again would remove a player who has
    /// come back since.
    applied: Mutex<HashMap<SecretHash, i64>>,
    /// When the next rewrite may begin.
    next_turn: Mutex<Instant>,
}

impl Deletions {
    pub fn new(services: Arc<Services>, rooms: Arc<Rooms>, saver: MatchSaver) -> Deletions {
        Deletions {
            services,
            rooms,
            saver,
            started_at: unix_ms(),
            applied: Mutex::default(),
            next_turn: Mutex::new(Instant::now()),
        }
    }

    /// The deletion goes on even if the caller stops waiting, as when the player closes their tab.
    pub async fn delete(self: Arc<Self>, player: SecretHash) -> Result<(), Refusal> {
        let deleting = tokio::spawn(async move {
            let date = unix_ms();
            let was_known = self.services.query(self.services.store.delete_player(player, date)).await?;
            // Finishing rewrites the ladder, which a key that has never played must not be able to ask for.
            if was_known {
                self.services.note_deleted_names();
            }
            let applied = self.apply(player, date).await.map(drop);
            self.finish().await.and(applied)
        });
        deleting.await.map_err(|_| Refusal::NoDatabase)?
    }

    /// Follows a deletion that has been found in the database, which its own server may not live to finish.
    pub async fn follow(&self, player: SecretHash, date: i64) {
        if self.apply(player, date).await != Ok(false) {
            self.services.note_deleted_names();
        }
    }

    /// Takes a deleted player out of this server's rooms and waiting matches. Returns false if that has been done before.
    async fn apply(&self, player: SecretHash, date: i64) -> Result<bool, Refusal> {
        let mut applied = self.applied.lock().await;
        if applied.get(&player).is_some_and(|&latest| latest >= date) {
            return Ok(false);
        }
        applied.insert(player, date);
        if date >= self.started_at {
            self.rooms.forget(player);
        }
        self.saver.forget(player, date).await.map(|()| true).map_err(|error| {
            warn!(%error, "cannot take a deleted player out of the matches that wait on the disk");
            Refusal::NoDatabase
        })
    }

    /// Finishes any deletion that a failure or a stop has cut short, for as long as the server runs.
    pub async fn keep_finishing(self: Arc<Self>) {
        let mut ticks = interval(RETRY_INTERVAL);
        loop {
            ticks.tick().await;
            _ = self.finish().await;
            let oldest = unix_ms() - DAY_MS;
            self.applied.lock().await.retain(|_, date| *date > oldest);
        }
    }

    async fn finish(&self) -> Result<(), Refusal> {
        let mut next_turn = self.next_turn.lock().await;
        sleep_until(*next_turn).await;
        if !self.services.take_deleted_names() {
            return Ok(());
        }
        let start = Instant::now();
        self.remove_names().await.inspect_err(|_| self.services.note_deleted_names())?;
        *next_turn = Instant::now() + start.elapsed() * REST_FACTOR;
        Ok(())
    }

    async fn remove_names(&self) -> Result<(), Refusal> {
        let (services, mut after) = (&self.services, None);
        while let Some(last) = services.query(services.store.remove_some_names(after)).await? {
            after = Some(last);
        }
        services.query(services.store.erase_deleted()).await
    }
}
