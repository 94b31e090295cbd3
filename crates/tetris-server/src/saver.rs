//! Stores finished matches in the order of their ends. While the database fails, they wait on the disk.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tetris_net::{MatchId, Refusal};
use tetris_room::{MatchReport, SecretHash};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, timeout_at};
use tracing::{error, info, warn};

use crate::clock::unix_ms;
use crate::health::Check;
use crate::services::Services;
use crate::spool::Spool;
use crate::store::{FinishedMatch, Ratings};

const RETRY_INTERVAL: Duration = Duration::from_secs(1);
/// A match that has waited this long is written to the disk, so that it is there before its room stops waiting
/// and announces it.
const MAX_UNWRITTEN_MS: i64 = 500;

/// One task does these in their order, so a deletion cannot overtake a match that has the player's name.
enum Job {
    Save(FinishedMatch, Listener),
    Forget(SecretHash, i64, oneshot::Sender<io::Result<()>>),
    Flush(oneshot::Sender<io::Result<()>>),
}

struct Listener {
    id: MatchId,
    on_result: Box<dyn FnMut(Option<Ratings>) + Send>,
    knows_of_failure: bool,
}

#[derive(Clone)]
pub struct MatchSaver(mpsc::UnboundedSender<Job>);

impl MatchSaver {
    /// Also returns the task that does the saving, which must be run for as long as the server is.
    pub fn new(services: Arc<Services>, spool: Spool) -> (MatchSaver, impl Future<Output = ()>) {
        let (sender, jobs) = mpsc::unbounded_channel();
        (MatchSaver(sender), Worker { services, spool, jobs, listeners: Vec::new() }.run())
    }

    /// Calls `on_result` with `None` if the match has to wait, and with the ratings once it is stored.
    pub fn save(&self, report: MatchReport, on_result: impl FnMut(Option<Ratings>) + Send + 'static) {
        let listener =
            Listener { id: report.id.clone(), on_result: Box::new(on_result), knows_of_failure: false };
        _ = self.0.send(Job::Save(FinishedMatch { report, ended_at: unix_ms() }, listener));
    }

    /// Takes a deleted player out of the matches that are waiting.
    pub async fn forget(&self, player: SecretHash, deleted_at: i64) -> io::Result<()> {
        self.ask(|done| Job::Forget(player, deleted_at, done)).await
    }

    /// Waits until every match so far is in the database or on the disk.
    pub async fn flush(&self) -> io::Result<()> {
        self.ask(Job::Flush).await
    }

    async fn ask(&self, job: impl FnOnce(oneshot::Sender<io::Result<()>>) -> Job) -> io::Result<()> {
        let (done, result) = oneshot::channel();
        _ = self.0.send(job(done));
        result.await.map_err(io::Error::other)?
    }
}

struct Worker {
    services: Arc<Services>,
    spool: Spool,
    jobs: mpsc::UnboundedReceiver<Job>,
    listeners: Vec<Listener>,
}

impl Worker {
    async fn run(mut self) {
        loop {
            self.do_queued_jobs().await;
            if self.spool.unwritten_since().is_some_and(|since| unix_ms() - since > MAX_UNWRITTEN_MS) {
                _ = self.spool.flush().await;
            }
            let Some(finished) = self.spool.oldest().await else {
                self.services.metrics.unstored.set(0);
                self.services.health.record(Check::Saving, true);
                let Some(job) = self.jobs.recv().await else { return };
                self.do_job(job).await;
                continue;
            };
            let is_saved = self.save(&finished).await.is_ok();
            self.services.health.record(Check::Saving, is_saved);
            if !is_saved {
                self.wait_to_retry().await;
            } else if let Err(error) = self.spool.remove_oldest().await {
                warn!(%error, "cannot remove the file of a match that has been stored");
            }
        }
    }

    async fn do_queued_jobs(&mut self) {
        while let Ok(job) = self.jobs.try_recv() {
            self.do_job(job).await;
        }
        self.services.metrics.unstored.set(self.spool.count() as i64);
    }

    async fn do_job(&mut self, job: Job) {
        match job {
            Job::Save(finished, listener) => {
                self.spool.push(finished);
                self.listeners.push(listener);
            }
            Job::Forget(player, deleted_at, done) => {
                _ = done.send(self.spool.forget(player, deleted_at).await)
            }
            Job::Flush(done) => _ = done.send(self.spool.flush().await),
        }
    }

    async fn save(&mut self, finished: &FinishedMatch) -> Result<(), Refusal> {
        let (services, report) = (&self.services, &finished.report);
        // The database no longer knows who has deleted themselves since a match as old as this.
        if finished.began_at() < services.oldest_kept() {
            warn!("a match has waited for longer than matches are kept, and is dropped");
            self.listeners.retain(|listener| listener.id != report.id);
            return Ok(());
        }
        let ratings = services.query(services.store.save_match(finished, unix_ms())).await?;
        info!(players = report.players.len(), rated = !ratings.is_empty(), "a match was stored");
        services.metrics.matches.inc();
        if let Some(mut listener) = self.listeners.extract_if(.., |listener| listener.id == report.id).next()
        {
            (listener.on_result)(Some(ratings));
        }
        Ok(())
    }

    /// Meanwhile, each match is written to the disk, and only then is its room told that it has to wait.
    async fn wait_to_retry(&mut self) {
        let retry_at = Instant::now() + RETRY_INTERVAL;
        loop {
            self.do_queued_jobs().await;
            let flushed = self.spool.flush().await;
            for listener in self.listeners.iter_mut().filter(|listener| !listener.knows_of_failure) {
                match &flushed {
                    Ok(()) => warn!("a match waits on the disk for the database"),
                    Err(error) => error!(%error, "a match waits in memory, since the disk fails too"),
                }
                listener.knows_of_failure = true;
                (listener.on_result)(None);
            }
            let Ok(Some(job)) = timeout_at(retry_at, self.jobs.recv()).await else { return };
            self.do_job(job).await;
        }
    }
}
