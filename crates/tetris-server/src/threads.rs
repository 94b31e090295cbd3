//! Runs work that takes milliseconds on threads of its own, so that no room and no socket waits for it.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use tokio::sync::Semaphore;
use tokio::task::{JoinError, spawn_blocking};

/// Has a permit for each job that may run at once.
pub struct Threads(Semaphore);

impl Threads {
    pub fn one() -> Threads {
        Threads(Semaphore::new(1))
    }

    /// One core is left to the sockets, unless there is only one.
    pub fn spare_cores() -> Threads {
        let cores = available_parallelism().map_or(1, NonZeroUsize::get);
        Threads(Semaphore::new((cores - 1).max(1)))
    }

    /// It fails if the job has panicked.
    pub async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> T + Send + 'static,
    ) -> Result<T, JoinError> {
        let _turn = self.0.acquire().await;
        spawn_blocking(job).await
    }
}
