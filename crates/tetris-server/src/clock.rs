//! The server's two clocks: a steady one for rooms, and the date for the database.

use std::time::{Duration, SystemTime};

use tetris_core::Day;
use tetris_room::ServerTime;
use tokio::time::Instant;

/// Counts ms from the server's start. Unlike the date, it never jumps.
pub struct Clock(Instant);

impl Clock {
    pub fn start() -> Clock {
        Clock(Instant::now())
    }

    pub fn now(&self) -> ServerTime {
        self.0.elapsed().as_millis() as ServerTime
    }

    pub fn instant(&self, time: ServerTime) -> Instant {
        self.0 + Duration::from_millis(time)
    }
}

/// The date, in ms since 1970.
pub fn unix_ms() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64
}

pub fn today() -> Day {
    Day::of(unix_ms() as u64)
}
