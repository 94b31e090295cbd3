//! Putting matches and reviews into the database, and taking them out again.

use serde_json::{Value, json};

use super::coach::Coach;
use super::database::{Answer, Change, DatabaseFailed, Row, Table};
use super::document::{Document, Fields, ReadError};
use super::documents::Store;
use super::game_id::{GameId, match_id};
use super::library::{Entry, Reply, RequestId};
use super::matches::{KeptMatch, RemovedMatch};
use super::ownership::{Claims, Source};
use super::reports::StoredReport;
use super::review_summaries::{ReviewSummary, UnfiledSummaries};

/// Returns the row to store, where a table already has one of its id. A row from a newer version is never replaced.
pub fn merge_rows(table: Table, kept: Row, new: &Row) -> Row {
    fn merge<E: Entry>(kept: Row, new: &Row, merge: fn(E, E) -> E) -> Row {
        match (E::from_row(&kept), E::from_row(new)) {
            (Ok(kept), Ok(new)) => merge(kept, new).to_row(),
            (Err(ReadError::Newer), _) => kept,
            _ => new.clone(),
        }
    }
    match table {
        Table::Matches => merge(kept, new, KeptMatch::merge),
        Table::Reviews => merge(kept, new, ReviewSummary::merge),
        Table::Reports => merge(kept, new, StoredReport::merge),
        Table::RemovedMatches | Table::Studies | Table::RemovedStudies => new.clone(),
    }
}

/// The database tells other tabs nothing, so each write to it is followed by one of this document, which they do hear of.
struct LastWrite(u64);

impl Document for LastWrite {
    const NAME: &str = "database";

    fn read(fields: &mut Fields) -> LastWrite {
        LastWrite(fields.take("writtenAt").unwrap_or(0))
    }

    fn write(&self) -> Value {
        json!({ "writtenAt": self.0 })
    }
}

/// Takes the page's answer to the oldest request of the database.
pub(crate) fn receive(store: &mut Store, outcome: Result<Answer, DatabaseFailed>) -> Option<Reply> {
    let is_write = store.library.is_writing_next();
    let reply = store.library.receive(outcome)?;
    if reply.has_failed {
        store.report_database_failure();
    } else if is_write {
        let now = store.device().date();
        _ = store.save(LastWrite::NAME, &LastWrite(now));
    }
    if store.migration.take_if(|id| *id == reply.id).is_some() && !reply.has_failed {
        store.update(|claims: &mut Claims| claims.unfiled.clear());
        store.update(|UnfiledSummaries(summaries): &mut UnfiledSummaries| summaries.clear());
    }
    Some(reply)
}

/// Moves what an earlier release kept in documents to the database. The documents are emptied only once that has succeeded.
pub(super) fn migrate(store: &mut Store) {
    let (Claims { unfiled, .. }, UnfiledSummaries(summaries)) = (store.load(), store.load());
    store.migration = file_all(store, &unfiled, summaries);
}

/// Files matches and summaries that have come in documents. A match that the player has removed stays removed.
pub(super) fn file_all(
    store: &mut Store,
    matches: &[KeptMatch],
    mut summaries: Vec<ReviewSummary>,
) -> Option<RequestId> {
    if summaries.iter().any(|summary| summary.is_first_edition() && summary.source.is_none()) {
        matches.iter().for_each(|kept| find_sources(kept, &mut summaries));
    }
    let Claims { removed, .. } = store.load();
    let matches = matches.iter().map(Entry::put).filter(|put| !removed.iter().any(|id| id == put.target().1));
    let changes: Vec<_> = matches.chain(summaries.iter().map(Entry::put)).collect();
    (!changes.is_empty()).then(|| store.library.write(changes))
}

/// A summary of the first edition has no source, and knows an imported game by the checksum of its code.
fn find_sources(kept: &KeptMatch, summaries: &mut [ReviewSummary]) {
    let Some(record) = kept.record().filter(|_| kept.borrowed.is_none()) else { return };
    for (game, player) in record.rounds().iter().flat_map(|round| round.games.iter().zip(record.players())) {
        let old_id = GameId::of_code(&game.encode().unwrap_or_default());
        if let Some(summary) = summaries.iter_mut().find(|summary| summary.id == old_id) {
            let source = Source { match_id: match_id(&record), name: player.name.clone() };
            (summary.id, summary.source) = (GameId::of(game), Some(source));
        }
    }
}

/// Keeps a match, and brings it back if it had been removed.
pub(crate) fn keep(store: &mut Store, kept: &KeptMatch) -> RequestId {
    let row = kept.to_row();
    forget_removal(store, &row.id);
    let no_longer_removed = Change::Delete(Table::RemovedMatches, row.id.clone());
    store.library.write(vec![Change::Put(Table::Matches, row), no_longer_removed])
}

/// Moves a match to those that can be brought back. Until it is, an imported one's puzzles and reviews do not count.
pub(crate) fn remove(store: &mut Store, kept: &KeptMatch) {
    let removed = RemovedMatch { at: store.device().date(), kept: kept.clone() };
    store.update(|claims: &mut Claims| claims.removed.push(kept.id()));
    store.library.write(vec![removed.put(), kept.delete()]);
}

/// Deletes a removed match and its report for good. If it was imported, its puzzles and reviews go with it.
pub(crate) fn delete(store: &mut Store, removed: &RemovedMatch) {
    let (id, mut changes) =
        (removed.id(), vec![removed.delete(), Change::Delete(Table::Reports, removed.id())]);
    if let Some(record) = removed.kept.record().filter(|_| removed.kept.borrowed.is_none()) {
        let games = record.rounds().iter().flat_map(|round| &round.games);
        changes.extend(games.map(|game| Change::Delete(Table::Reviews, GameId::of(game).0.to_string())));
    }
    store.update(|coach: &mut Coach| coach.forget_match(&id));
    forget_removal(store, &id);
    store.library.write(changes);
}

fn forget_removal(store: &mut Store, id: &str) {
    if store.load::<Claims>().removed.iter().any(|own| own == id) {
        store.update(|claims: &mut Claims| claims.removed.retain(|own| own != id));
    }
}
