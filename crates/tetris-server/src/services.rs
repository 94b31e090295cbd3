//! What rooms, events and matchmaking all use. Nothing here knows about any of them.

use std::sync::atomic::{AtomicBool, Ordering};
use tetris_net::{Refusal, RoomCode};
use tetris_room::{RoomSettings, SecretHash};
use tokio::sync::watch;
use tokio::time::timeout;
use tracing::{debug, warn};

use crate::clock::{Clock, unix_ms};
use crate::health::Health;
use crate::metrics::Metrics;
use crate::options::ServerOptions;
use crate::store::{self, DAY_MS, Store};
use crate::threads::Threads;
use crate::write_behind::WriteBehind;

pub struct Services {
    pub options: ServerOptions,
    pub store: Store,
    pub health: Health,
    /// Players' new names, on their way to the ladder.
    pub names: WriteBehind<SecretHash, String>,
    /// Each room's new settings, or `None` once it has closed.
    pub room_settings: WriteBehind<RoomCode, Option<RoomSettings>>,
    pub bot_threads: Threads,
    /// Works on entries, pictures and studies. It is not the bots' own, so a flood of those cannot slow a bot.
    pub replay_thread: Threads,
    pub metrics: Metrics,
    pub clock: Clock,
    /// A random number by which clients notice that the server has been restarted.
    pub run: u32,
    /// Whether deleted names may be left in records or in the database's files.
    has_deleted_names: AtomicBool,
    is_stopping: watch::Sender<bool>,
}

impl Services {
    pub fn new(options: ServerOptions, store: Store) -> Services {
        Services {
            options,
            store,
            // The last run may have stopped halfway through a deletion.
            has_deleted_names: AtomicBool::new(true),
            health: Health::default(),
            names: WriteBehind::new(),
            room_settings: WriteBehind::new(),
            bot_threads: Threads::spare_cores(),
            replay_thread: Threads::one(),
            metrics: Metrics::default(),
            clock: Clock::start(),
            run: rand::random(),
            is_stopping: watch::Sender::new(false),
        }
    }

    pub fn begin_stopping(&self) {
        self.is_stopping.send_replace(true);
    }

    pub fn note_deleted_names(&self) {
        self.has_deleted_names.store(true, Ordering::Relaxed);
    }

    /// Whether any names have been deleted since this was last asked.
    pub fn take_deleted_names(&self) -> bool {
        self.has_deleted_names.swap(false, Ordering::Relaxed)
    }

    pub fn is_stopping(&self) -> bool {
        *self.is_stopping.borrow()
    }

    pub async fn until_stopping(&self) {
        _ = self.is_stopping.subscribe().wait_for(|is_stopping| *is_stopping).await;
    }

    /// The date before which no match is kept.
    pub fn oldest_kept(&self) -> i64 {
        unix_ms() - i64::from(self.options.keep) * DAY_MS
    }

    /// Refuses at once whatever would only wait for a failing database, or lead to a match that it cannot rate.
    pub fn require_storage(&self) -> Result<(), Refusal> {
        if self.health.can_store() { Ok(()) } else { Err(Refusal::NoDatabase) }
    }

    /// Runs a request to the store with a timeout. A failure is logged, counted and turned into a refusal.
    pub async fn query<T>(&self, request: impl Future<Output = sqlx::Result<T>>) -> Result<T, Refusal> {
        let answer = timeout(store::TIMEOUT, request).await.unwrap_or(Err(sqlx::Error::PoolTimedOut));
        answer.map_err(|error| {
            // A long failure would otherwise fill the log.
            if self.health.can_store() {
                warn!(%error, "the database failed");
            } else {
                debug!(%error, "the database still fails");
            }
            self.health.probe_now.notify_one();
            self.metrics.database_failures.inc();
            Refusal::NoDatabase
        })
    }
}
