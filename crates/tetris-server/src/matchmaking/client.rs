//! Someone who is connected to matchmaking.

use std::sync::atomic::AtomicBool;

use tetris_net::Refusal;
use tetris_net::matchmaking::FromMatchmaker;
use tetris_room::{ConnectionId, SecretHash};

use crate::metrics::Metrics;
use crate::socket::Outbox;

pub struct Client {
    pub id: ConnectionId,
    pub key: SecretHash,
    pub outbox: Outbox,

    /// Whether the database may have a place in the queue for it.
    pub has_sought: AtomicBool,
}

impl Client {
    pub fn new(id: ConnectionId, key: SecretHash, outbox: Outbox) -> Client {
        Client { id, key, outbox, has_sought: false.into() }
    }

    pub fn refuse(&self, refusal: Refusal, metrics: &Metrics) {
        metrics.count_refusal(refusal);

        self.outbox.send(&FromMatchmaker::Refused(refusal));
    }
}
