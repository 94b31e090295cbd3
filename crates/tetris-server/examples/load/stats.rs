//! What the players have measured.

use std::time::Duration;

use anyhow::ensure;

#[derive(Default)]
pub struct Stats {
    pub delays: Vec<Duration>,
    pub keys: u64,
    pub messages: u64,
    pub bytes: u64,
    pub stored: u32,
    /// Refusals, and connections that were lost.
    pub failures: u32,
}

impl Stats {
    pub fn count_message(&mut self, bytes: u64) {
        (self.messages, self.bytes) = (self.messages + 1, self.bytes + bytes);
    }

    /// The median and the 99th percentile of the delays, in ms.
    pub fn median_and_99th(&mut self) -> anyhow::Result<[f64; 2]> {
        ensure!(!self.delays.is_empty(), "nothing was measured");
        self.delays.sort_unstable();
        Ok([50, 99].map(|percent| self.delays[self.delays.len() * percent / 100].as_secs_f64() * 1000.0))
    }
}
