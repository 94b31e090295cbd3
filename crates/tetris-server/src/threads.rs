//! Runs work that takes milliseconds on threads of its own, so that no room and no socket waits for it.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::thread::available_parallelism;

use tokio::sync::Semaphore;
use tokio::task::{JoinError, spawn_blocking};

/// Has a permit for each job that may run at once.
pub struct Threads(Arc<Semaphore>);

impl Threads {
    pub fn one() -> Threads {
        Threads(Semaphore::new(1).into())
    }

    /// One core is left to the sockets, unless there is only one.
    pub fn spare_cores() -> Threads {
        let cores = available_parallelism().map_or(1, NonZeroUsize::get);
        Threads(Semaphore::new((cores - 1).max(1)).into())
    }

    /// It fails if the job has panicked.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JoinError> {
        let turn = self.0.clone().acquire_owned().await;
        // The job goes on even if its caller stops waiting, so it holds the permit itself.
        spawn_blocking(move || {
            let _turn = turn;
            job()
        })
        .await
    }
}
