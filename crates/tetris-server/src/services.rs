//! What rooms and matchmaking both use. Nothing here knows about either of them.

use tetris_net::Refusal;
use tokio::sync::watch;
use tokio::time::timeout;
use tracing::warn;

use crate::clock::Clock;
use crate::metrics::Metrics;
use crate::options::ServerOptions;
use crate::store::{self, Store};

pub struct Services {
    pub options: ServerOptions,
    pub store: Store,
    pub metrics: Metrics,
    pub clock: Clock,
    /// A random number by which clients notice that the server has been restarted.
    pub run: u32,
    is_stopping: watch::Sender<bool>,
}

impl Services {
    pub fn new(options: ServerOptions, store: Store) -> Services {
        Services {
            options,
            store,
            metrics: Metrics::default(),
            clock: Clock::start(),
            run: rand::random(),
            is_stopping: watch::Sender::new(false),
        }
    }

    pub fn begin_stopping(&self) {
        self.is_stopping.send_replace(true);
    }

    pub fn is_stopping(&self) -> bool {
        *self.is_stopping.borrow()
    }

    pub async fn until_stopping(&self) {
        _ = self.is_stopping.subscribe().wait_for(|is_stopping| *is_stopping).await;
    }

    /// Runs a request to the store with a timeout. A failure is logged, counted and turned into a refusal.
    pub async fn query<T>(&self, request: impl Future<Output = sqlx::Result<T>>) -> Result<T, Refusal> {
        let answer = timeout(store::TIMEOUT, request).await.unwrap_or(Err(sqlx::Error::PoolTimedOut));
        answer.map_err(|error| {
            warn!(%error, "the database failed");
            self.metrics.database_failures.inc();
            Refusal::NoDatabase
        })
    }
}
