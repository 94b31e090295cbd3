//! Saves finished matches in the background, and keeps trying while the database is down.

use std::sync::Arc;
use std::time::Duration;

use tetris_room::MatchReport;
use tokio::sync::Semaphore;
use tokio::time::sleep;
use tracing::{error, info, warn};

use crate::clock::unix_ms;
use crate::services::Services;

/// The wait between tries doubles from the first of these to the second.
const FIRST_RETRY: Duration = Duration::from_secs(1);
const LONGEST_RETRY: Duration = Duration::from_secs(30);
/// This many tries take about half a day.
const MAX_TRIES: u32 = 1500;
/// Once this many matches are waiting in memory, any further match is tried only once.
const MAX_UNSTORED: i64 = 10_000;
const MAX_CONCURRENT_SAVES: usize = 4;

/// Each player's rating before and after a match.
type Ratings = Vec<(u16, u16)>;

pub struct MatchSaver {
    services: Arc<Services>,
    /// Matches wait for their turn here, where no timeout runs. If many waited at the database instead,
    /// each would time out just as it was served.
    turns: Semaphore,
}

impl MatchSaver {
    pub fn new(services: Arc<Services>) -> MatchSaver {
        MatchSaver { services, turns: Semaphore::new(MAX_CONCURRENT_SAVES) }
    }

    /// Calls `on_result` with `None` if the first try fails, and with the ratings once a try succeeds.
    pub fn save(
        self: &Arc<Self>,
        report: MatchReport,
        on_result: impl Fn(&MatchReport, Option<Ratings>) + Send + 'static,
    ) {
        // The match is counted before its task starts, so that a stopping server always waits for it.
        let waiting = self.services.metrics.unstored.inc();
        let tries = if waiting < MAX_UNSTORED { MAX_TRIES } else { 1 };
        tokio::spawn(self.clone().keep_trying(report, tries, on_result));
    }

    async fn keep_trying(
        self: Arc<Self>,
        report: MatchReport,
        tries: u32,
        on_result: impl Fn(&MatchReport, Option<Ratings>),
    ) {
        let (services, ended_at, mut wait) = (&self.services, unix_ms(), FIRST_RETRY);
        for attempt in 1..=tries {
            let turn = self.turns.acquire().await;
            let saved = services.query(services.store.save_match(&report, ended_at)).await;
            drop(turn);
            if let Ok(ratings) = saved {
                on_result(&report, Some(ratings));
                info!(players = report.players.len(), rated = report.is_rated, "a match was stored");
                services.metrics.matches.inc();
                break;
            }
            if attempt == 1 {
                on_result(&report, None);
            }
            if attempt == tries {
                error!("a match could not be stored, and is given up");
            } else {
                warn!(seconds = wait.as_secs(), "a match could not be stored, and will be tried again");
                sleep(wait).await;
                wait = (wait * 2).min(LONGEST_RETRY);
            }
        }
        services.metrics.unstored.dec();
    }
}
