//! The latest entries of a table, for a list that can be made longer.

use crate::context::Context;
use crate::store::library::{Entry, Found, Lookup, Reply};

/// How many a list has at first. Each request for more doubles that.
const FIRST_LISTED: u32 = 20;

/// It shows each entry `E` as an `Item`.
pub struct Listing<E, Item = E> {
    pub listed: Vec<Item>,
    /// The size of the whole table.
    pub total: u32,
    wanted: u32,
    lookup: Lookup<E>,
}

impl<E, Item> Default for Listing<E, Item> {
    fn default() -> Self {
        Listing { listed: Vec::new(), total: 0, wanted: FIRST_LISTED, lookup: Lookup::default() }
    }
}

impl<E: Entry, Item> Listing<E, Item> {
    pub fn has_more(&self) -> bool {
        self.total > self.wanted
    }

    pub fn is_reading(&self) -> bool {
        self.lookup.is_waiting()
    }

    pub(super) fn read(&mut self, cx: &mut Context) {
        self.lookup = cx.store.library.latest(self.wanted);
    }

    pub(super) fn read_more(&mut self, cx: &mut Context) {
        self.wanted = self.wanted.saturating_mul(2);
        self.read(cx);
    }

    /// Returns whether the reply was for this list. An entry for which `item` has nothing is left out.
    pub(super) fn receive(
        &mut self,
        cx: &mut Context,
        reply: &Reply,
        item: impl FnMut(E) -> Option<Item>,
    ) -> bool {
        let Some(Found { entries, total }) = self.lookup.receive(&mut cx.store.library, reply) else {
            return false;
        };
        (self.listed, self.total) = (entries.into_iter().filter_map(item).collect(), total);
        true
    }
}
