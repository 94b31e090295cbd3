//! What the sockets of matchmaking and of events share. Their requests use the database, so a connection may make far
//! fewer of them than it may send messages.

use std::convert::Infallible;
use std::num::NonZeroU32;
use std::time::Duration;

use governor::{Quota, RateLimiter};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tetris_net::Refusal;
use tetris_net::wire::{PING_INTERVAL_MS, TIMEOUT_MS};
use tokio::time::{interval, timeout};

use crate::socket::{CloseReason, Outbox, Socket};

pub const PING_INTERVAL: Duration = Duration::from_millis(PING_INTERVAL_MS as u64);
pub const REQUEST_BURST: u32 = 20;
const REQUEST_RATE: Quota =
    Quota::per_second(NonZeroU32::MIN).allow_burst(NonZeroU32::new(REQUEST_BURST).unwrap());

/// Hands on every message but `pong` until the connection ends. `accept` returns false if it has no room for one.
pub async fn keep_reading<T: DeserializeOwned + PartialEq>(
    socket: &mut Socket,
    pong: T,
    accept: impl Fn(T) -> bool,
) -> Result<Infallible, CloseReason> {
    let rate = RateLimiter::direct(REQUEST_RATE);
    loop {
        let next = timeout(Duration::from_millis(TIMEOUT_MS.into()), socket.next());
        let request = next.await.map_err(|_| Refusal::Silent)??;
        if request != pong && !(rate.check().is_ok() && accept(request)) {
            return Err(Some(Refusal::TooFast));
        }
    }
}

/// Returns only when the client has stopped reading its messages.
pub async fn keep_pinging<T: Serialize>(
    outbox: &Outbox,
    ping: impl Fn() -> T,
) -> Result<Infallible, CloseReason> {
    let mut ticks = interval(PING_INTERVAL);
    loop {
        ticks.tick().await;
        if !outbox.send(&ping()) {
            return Err(Some(Refusal::Unread));
        }
    }
}
