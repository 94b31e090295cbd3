//! Whether the server can store anything.

use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::Notify;

/// The server is healthy while the latest of each of these has succeeded.
#[derive(Clone, Copy)]
pub enum Check {
    Probe,
    /// A disk that is nearly full may take the probe's one page, and no match.
    Saving,
    /// Claims lapse in a long failure, so no rated match may begin until those in play have theirs again.
    Renewal,
}

#[derive(Default)]
pub struct Health {
    failing: [AtomicBool; 3],
    /// Asks for a probe ahead of its time, since a request has failed.
    pub probe_now: Notify,
}

impl Health {
    pub fn can_store(&self) -> bool {
        !self.failing.iter().any(|fails| fails.load(Ordering::Relaxed))
    }

    pub fn record(&self, check: Check, has_passed: bool) {
        self.failing[check as usize].store(!has_passed, Ordering::Relaxed);
    }
}
