//! What every connection shares.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tetris_net::Refusal;
use tetris_room::ServerTime;
use tokio::sync::Semaphore;
use tokio::time::{Instant, interval, timeout};
use tracing::warn;

use crate::Options;
use crate::door::Door;
use crate::matchmaking::Hall;
use crate::metrics::Metrics;
use crate::rooms::Rooms;
use crate::store::{self, DAY_MS, Store};

const SWEEP: Duration = Duration::from_secs(300);
const STORED_AT_ONCE: usize = 4;

pub struct Hub {
    pub options: Options,
    pub store: Store,
    pub metrics: Metrics,
    pub door: Door,
    pub rooms: Rooms,
    pub matchmaking: Hall,
    /// Matches wait their turn here. If a crowd of them waited at the database, each would time out as it was served.
    pub storing: Semaphore,
    /// Tells this run of the server from every other.
    pub run: u32,
    started: Instant,
    is_closing: AtomicBool,
}

impl Hub {
    pub fn new(options: Options, store: Store) -> Hub {
        Hub {
            door: Door::new(options.per_address),
            options,
            store,
            metrics: Metrics::default(),
            rooms: Rooms::default(),
            matchmaking: Hall::default(),
            storing: Semaphore::new(STORED_AT_ONCE),
            run: rand::random(),
            started: Instant::now(),
            is_closing: AtomicBool::new(false),
        }
    }

    /// On the rooms' clock.
    pub fn now(&self) -> ServerTime {
        self.started.elapsed().as_millis() as ServerTime
    }

    pub fn instant(&self, time: ServerTime) -> Instant {
        self.started + Duration::from_millis(time)
    }

    pub fn is_closing(&self) -> bool {
        self.is_closing.load(Ordering::SeqCst)
    }

    pub fn close(self: &Arc<Hub>) {
        self.is_closing.store(true, Ordering::SeqCst);
        self.matchmaking.close();
        self.rooms.close(self);
    }

    /// Nothing would be lost, and nobody left untold, if it stopped now.
    pub fn is_idle(&self) -> bool {
        [&self.metrics.rooms, &self.metrics.connections, &self.metrics.unstored]
            .iter()
            .all(|gauge| gauge.get() == 0)
    }

    /// Waits only so long for the database, and logs its failures.
    pub async fn ask_store<T>(&self, request: impl Future<Output = sqlx::Result<T>>) -> Result<T, Refusal> {
        let answer = timeout(store::TIMEOUT, request).await.unwrap_or(Err(sqlx::Error::PoolTimedOut));
        answer.map_err(|error| {
            warn!(%error, "the database failed");
            self.metrics.database_failures.inc();
            Refusal::NoDatabase
        })
    }

    /// For ever, throws out what has been kept for long enough.
    pub async fn sweep(self: Arc<Hub>) {
        let mut ticks = interval(SWEEP);
        loop {
            ticks.tick().await;
            self.door.forget_idle();
            let now = store::date();
            let oldest = now - i64::from(self.options.keep) * DAY_MS;
            while self.ask_store(self.store.sweep_some(now, oldest)).await == Ok(true) {}
        }
    }
}
