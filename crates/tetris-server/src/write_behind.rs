//! Small writes that nobody waits for. Only the latest for each key is made, so a client cannot flood the
//! database with them.

use std::collections::HashMap;
use std::hash::Hash;

use parking_lot::Mutex;
use tokio::sync::Notify;

/// No more than this many go into one transaction.
const BATCH_SIZE: usize = 200;

pub struct WriteBehind<K, V> {
    pending: Mutex<HashMap<K, V>>,
    has_pending: Notify,
}

impl<K: Eq + Hash, V> WriteBehind<K, V> {
    pub fn new() -> Self {
        WriteBehind { pending: Mutex::default(), has_pending: Notify::new() }
    }

    pub fn put(&self, key: K, value: V) {
        self.pending.lock().insert(key, value);
        self.has_pending.notify_one();
    }

    pub async fn until_pending(&self) {
        self.has_pending.notified().await;
    }

    /// Returns `None` once nothing is pending.
    pub fn take_batch(&self) -> Option<Vec<(K, V)>> {
        let batch: Vec<_> = self.pending.lock().extract_if(|_, _| true).take(BATCH_SIZE).collect();
        (!batch.is_empty()).then_some(batch)
    }

    /// Takes back a batch that could not be written, except where a newer value has come meanwhile.
    pub fn put_back(&self, batch: Vec<(K, V)>) {
        let mut pending = self.pending.lock();
        batch.into_iter().for_each(|(key, value)| _ = pending.entry(key).or_insert(value));
        self.has_pending.notify_one();
    }
}
