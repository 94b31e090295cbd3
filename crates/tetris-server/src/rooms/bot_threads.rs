//! Runs the bots' searches on threads of their own, so that no room and no socket waits for one.

use std::num::NonZeroUsize;
use std::thread::available_parallelism;

use tetris_room::{BotMove, BotTask};
use tokio::sync::Semaphore;
use tokio::task::{JoinError, spawn_blocking};

/// Has a permit for each search that may run at once.
pub struct BotThreads(Semaphore);

impl BotThreads {
    /// One core is left to the sockets, unless there is only one.
    pub fn new() -> BotThreads {
        let cores = available_parallelism().map_or(1, NonZeroUsize::get);
        BotThreads(Semaphore::new((cores - 1).max(1)))
    }

    /// It fails if the search has panicked.
    pub async fn run(&self, task: Box<BotTask>) -> Result<BotMove, JoinError> {
        let _turn = self.0.acquire().await;
        spawn_blocking(move || task.run()).await
    }
}
