//! An event's log. Names and ratings are kept beside it, in `entrants`, so that a deletion need not rewrite it.

use std::collections::HashMap;

use sqlx::{AnyConnection, query, query_as, query_scalar};
use tetris_net::EventCode;
use tetris_net::event::{Change, LogEntry};
use tetris_room::{Director, KeyedEntry, SecretHash};

use super::{Store, json};

async fn length(connection: &mut AnyConnection, event: &str) -> sqlx::Result<i64> {
    let select = query_scalar("SELECT coalesce(max(number) + 1, 0) FROM event_log WHERE event = $1");
    select.bind(event).fetch_one(connection).await
}

pub(super) async fn push(transaction: &mut AnyConnection, event: &str, entry: &LogEntry) -> sqlx::Result<()> {
    let number = length(transaction, event).await?;
    let insert = query("INSERT INTO event_log (event, number, made_at, change) VALUES ($1, $2, $3, $4)");
    insert
        .bind(event)
        .bind(number)
        .bind(entry.at)
        .bind(json::write(&entry.change)?)
        .execute(&mut *transaction)
        .await?;
    let update = query("UPDATE events SET changed_at = $2 WHERE code = $1 AND changed_at < $2");
    update.bind(event).bind(entry.at).execute(transaction).await.map(drop)
}

/// Takes a player out of every event, and returns how many that was.
pub(super) async fn delete_entrant(
    transaction: &mut AnyConnection,
    player: &str,
    at: i64,
) -> sqlx::Result<u64> {
    let delete = query_as("DELETE FROM entrants WHERE player = $1 RETURNING event, id");
    let entered: Vec<(String, i64)> = delete.bind(player).fetch_all(&mut *transaction).await?;
    for (event, id) in &entered {
        push(transaction, event, &LogEntry { at, change: Change::Deleted(*id as usize) }).await?;
    }
    Ok(entered.len() as u64)
}

impl Store {
    /// Reads the log from this position on. Returns `None` if there is no such event.
    pub async fn event_log(
        &self,
        code: &EventCode,
        position: usize,
    ) -> sqlx::Result<Option<Vec<KeyedEntry>>> {
        let select = query_as(
            "SELECT coalesce(event_log.made_at, 0), coalesce(change, '') FROM events
             LEFT JOIN event_log ON event = code AND number >= $2 WHERE code = $1 ORDER BY number",
        );
        let rows: Vec<(i64, String)> =
            select.bind(code.as_str()).bind(position as i64).fetch_all(&self.pool).await?;
        let mut entries = Vec::new();
        for (at, change) in rows.iter().filter(|(_, change)| !change.is_empty()) {
            entries.push(KeyedEntry { entry: LogEntry { at: *at, change: json::read(change)? }, key: None });
        }
        if entries.iter().any(|keyed| matches!(keyed.entry.change, Change::Entered { .. })) {
            self.fill_in_entrants(code, &mut entries).await?;
        }
        Ok((!rows.is_empty()).then_some(entries))
    }

    async fn fill_in_entrants(&self, code: &EventCode, entries: &mut [KeyedEntry]) -> sqlx::Result<()> {
        let select = query_as("SELECT id, player, name, rating FROM entrants WHERE event = $1");
        let rows: Vec<(i64, String, String, i64)> = select.bind(code.as_str()).fetch_all(&self.pool).await?;
        let entrants: HashMap<_, _> = rows.iter().map(|row| (row.0 as usize, row)).collect();
        for KeyedEntry { entry, key } in entries {
            if let Change::Entered { id, name, rating, .. } = &mut entry.change
                && let Some((_, player, known_name, known_rating)) = entrants.get(id)
            {
                (*key, *name, *rating) =
                    (SecretHash::parse(player), known_name.clone(), *known_rating as u16);
            }
        }
        Ok(())
    }

    /// Adds what a director has proposed, unless the log has grown or gone since it last looked. Returns whether it did.
    pub async fn append(
        &self,
        code: &EventCode,
        director: &Director,
        entries: &[KeyedEntry],
    ) -> sqlx::Result<bool> {
        let (mut transaction, event) = (self.write().await?, code.as_str());
        let exists = query("SELECT code FROM events WHERE code = $1")
            .bind(event)
            .fetch_optional(&mut *transaction)
            .await?;
        if exists.is_none() || length(&mut transaction, event).await? != director.position() as i64 {
            return Ok(false);
        }
        let mut fixture_ids = director.event().fixtures().len() as i64..;
        for KeyedEntry { entry, key } in entries {
            let mut entry = entry.clone();
            let statement = match &mut entry.change {
                Change::Entered { id, name, rating, .. } => Some(
                    query(
                        "INSERT INTO entrants (event, id, player, name, rating) VALUES ($1, $2, $3, $4, $5)
                         ON CONFLICT (event, id) DO UPDATE SET name = $4, rating = $5",
                    )
                    .bind(event)
                    .bind(*id as i64)
                    .bind(key.unwrap_or(SecretHash::NOBODY).to_string())
                    .bind(std::mem::take(name))
                    .bind(i64::from(std::mem::take(rating))),
                ),
                Change::Paired { players: [first, second], .. } => Some(
                    query("INSERT INTO fixtures (event, id, entrant_1, entrant_2, open_at) VALUES ($1, $2, $3, $4, 0)")
                        .bind(event)
                        .bind(fixture_ids.next().unwrap_or_default())
                        .bind(*first as i64)
                        .bind(*second as i64),
                ),
                Change::Decided(id, _) => {
                    Some(query("DELETE FROM fixtures WHERE event = $1 AND id = $2").bind(event).bind(*id as i64))
                }
                Change::Ended => Some(query("DELETE FROM fixtures WHERE event = $1").bind(event)),
                Change::Left(_) | Change::Removed(_) | Change::Deleted(_) | Change::Started(_) => None,
            };
            if let Some(statement) = statement {
                statement.execute(&mut *transaction).await?;
            }
            push(&mut transaction, event, &entry).await?;
        }
        transaction.commit().await.map(|()| true)
    }
}
