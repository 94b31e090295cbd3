//! The ladder and the live matches, which are read once for all clients.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use tetris_net::Refusal;
use tetris_net::matchmaking::Overview;
use tetris_room::SecretHash;
use tokio::sync::{Mutex, broadcast};
use tokio::time::Instant;

use crate::clock::unix_ms;
use crate::services::Services;

const MAX_AGE: Duration = Duration::from_secs(1);
/// A client that has missed more refreshes than this reads its own entry anyway.
const MAX_MISSED: usize = 8;

/// The players whose ladder entries have changed.
pub type ChangedPlayers = Arc<HashSet<SecretHash>>;

pub struct Overviews {
    services: Arc<Services>,
    cached: Mutex<Option<(Instant, Result<Overview, Refusal>)>>,
    changes: broadcast::Sender<ChangedPlayers>,
}

impl Overviews {
    pub fn new(services: Arc<Services>) -> Overviews {
        Overviews { services, cached: Mutex::default(), changes: broadcast::Sender::new(MAX_MISSED) }
    }

    /// The part of the overview that is the same for everyone.
    pub async fn shared(&self) -> Result<Overview, Refusal> {
        let mut cached = self.cached.lock().await;
        if let Some((_, overview)) = cached.as_ref().filter(|(read, _)| read.elapsed() < MAX_AGE) {
            return overview.clone();
        }
        let Services { store, options, .. } = &*self.services;
        let read = async {
            let (ladder, live) = (store.ladder(unix_ms()).await?, store.live(unix_ms()).await?);
            Ok(Overview { own: None, ladder, live, days_kept: options.keep })
        };
        let overview = self.services.query(read).await;
        cached.insert((Instant::now(), overview)).1.clone()
    }

    /// Tells every connection that these players' entries have changed.
    pub async fn refresh(&self, players: HashSet<SecretHash>) {
        if !players.is_empty() {
            self.cached.lock().await.take();
            _ = self.changes.send(Arc::new(players));
        }
    }

    pub fn subscribe(&self) -> broadcast::Receiver<ChangedPlayers> {
        self.changes.subscribe()
    }
}
