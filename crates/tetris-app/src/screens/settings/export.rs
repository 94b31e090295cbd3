//! Exports the player's data, once the database has handed over its part.

use tetris_play::words::text;

use crate::context::Context;
use crate::context::effect::{Effect, File};
use crate::store::archive::{self, Rows};
use crate::store::library::{Entry, Lookup, Reply};
use crate::store::matches::KeptMatch;
use crate::store::review_summaries::ReviewSummary;
use crate::store::studies::KeptStudy;

#[derive(Default)]
pub struct Export {
    matches: Lookup<KeptMatch>,
    summaries: Lookup<ReviewSummary>,
    studies: Lookup<KeptStudy>,
    rows: Rows,
    is_incomplete: bool,
}

/// Returns whether the reply was to this lookup.
fn take<E: Entry>(cx: &mut Context, reply: &Reply, lookup: &mut Lookup<E>, rows: &mut Vec<E>) -> bool {
    lookup
        .receive(&mut cx.store.library, reply)
        .map(|found| rows.extend(found.entries.into_iter().rev()))
        .is_some()
}

impl Export {
    pub fn start(cx: &mut Context) -> Export {
        let library = &mut cx.store.library;
        Export {
            matches: library.latest(u32::MAX),
            summaries: library.latest(u32::MAX),
            studies: library.latest(u32::MAX),
            ..Export::default()
        }
    }

    /// The database answers in order, so the studies come last.
    pub fn receive(&mut self, cx: &mut Context, reply: &Reply) {
        if take(cx, reply, &mut self.matches, &mut self.rows.matches)
            || take(cx, reply, &mut self.summaries, &mut self.rows.summaries)
        {
            self.is_incomplete |= reply.has_failed;
        } else if take(cx, reply, &mut self.studies, &mut self.rows.studies) {
            let text = archive::export(&mut cx.store, std::mem::take(&mut self.rows));
            let file =
                File { name: archive::FILE_NAME.into(), media_type: "application/json", bytes: text.into() };
            cx.request(Effect::Download(file));
            if (self.is_incomplete || reply.has_failed) && cx.device.has_storage() {
                cx.store.take_warning();
                cx.warn(text::SETTINGS_EXPORT_INCOMPLETE);
            }
        }
    }
}
