//! Exports the player's data, once the database has handed over its part.

use tetris_play::words::text;

use crate::context::Context;
use crate::context::effect::Effect;
use crate::store::archive;
use crate::store::library::{Lookup, Reply};
use crate::store::matches::KeptMatch;
use crate::store::review_summaries::ReviewSummary;

#[derive(Default)]
pub struct Export {
    stored_matches: Lookup<KeptMatch>,
    stored_summaries: Lookup<ReviewSummary>,
    matches: Vec<KeptMatch>,
    is_incomplete: bool,
}

impl Export {
    pub fn start(cx: &mut Context) -> Export {
        let library = &mut cx.store.library;
        Export {
            stored_matches: library.latest(u32::MAX),
            stored_summaries: library.latest(u32::MAX),
            ..Export::default()
        }
    }

    /// The database answers in order, so the summaries come last.
    pub fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        if let Some(found) = self.stored_matches.receive(&mut cx.store.library, reply) {
            (self.matches, self.is_incomplete) = (found.entries, reply.has_failed);
        } else if let Some(found) = self.stored_summaries.receive(&mut cx.store.library, reply) {
            let matches = std::mem::take(&mut self.matches).into_iter().rev().collect();
            let text = archive::export(&mut cx.store, matches, found.entries.into_iter().rev().collect());
            cx.request(Effect::Download { name: archive::FILE_NAME, text });
            if (self.is_incomplete || reply.has_failed) && cx.device.has_storage() {
                cx.store.take_warning();
                cx.warn(text::SETTINGS_EXPORT_INCOMPLETE);
            }
        }
    }
}
