//! Someone who is connected to matchmaking.

use std::sync::atomic::{AtomicBool, Ordering};

use tetris_net::Refusal;
use tetris_net::matchmaking::FromMatchmaker;
use tetris_room::{ConnectionId, SecretHash};

use crate::metrics::Metrics;
use crate::socket::Outbox;

pub struct Client {
    pub id: ConnectionId,
    pub key: SecretHash,
    pub outbox: Outbox,
    /// Whether it has sent `Rename`, and so can read the refusals that were added with that.
    pub knows_newer_refusals: AtomicBool,
    /// Whether the database may have a place in the queue for it.
    pub has_sought: AtomicBool,
}

impl Client {
    pub fn new(id: ConnectionId, key: SecretHash, outbox: Outbox) -> Client {
        Client { id, key, outbox, knows_newer_refusals: false.into(), has_sought: false.into() }
    }

    /// A client of the first release is sent the nearest refusal that it can read.
    pub fn refuse(&self, refusal: Refusal, metrics: &Metrics) {
        metrics.count_refusal(refusal);
        let readable = match refusal {
            _ if self.knows_newer_refusals.load(Ordering::Relaxed) => refusal,
            Refusal::SeekingElsewhere | Refusal::Deleted => Refusal::Replaced,
            Refusal::InRatedMatch => Refusal::InPlay,
            _ => refusal,
        };
        self.outbox.send(&FromMatchmaker::Refused(readable));
    }
}
