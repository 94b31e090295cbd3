//! What passes between an event and the rooms of its fixtures, which may be on other servers.

use std::collections::HashMap;

use sqlx::{AnyConnection, query, query_as};
use tetris_net::EventCode;
use tetris_net::event::{Change, FixtureId, LogEntry};
use tetris_room::{FixtureResult, RatedPlayer, SecretHash};

use super::{Store, event_log};

/// Adds a result to its event's log, unless the fixture has one already.
pub(super) async fn settle(
    transaction: &mut AnyConnection,
    result: &FixtureResult,
    at: i64,
) -> sqlx::Result<()> {
    let FixtureResult { event, id, outcome } = result.clone();
    let delete =
        query("DELETE FROM fixtures WHERE event = $1 AND id = $2").bind(event.as_str()).bind(id as i64);
    if delete.execute(&mut *transaction).await?.rows_affected() == 0 {
        return Ok(());
    }
    event_log::push(transaction, event.as_str(), &LogEntry { at, change: Change::Decided(id, outcome) }).await
}

impl Store {
    /// The players of a fixture that is not yet decided.
    pub async fn fixture_players(
        &self,
        event: &EventCode,
        id: FixtureId,
    ) -> sqlx::Result<Option<[RatedPlayer; 2]>> {
        let select = query_as(
            "SELECT player, name, rating FROM fixtures
             JOIN entrants ON entrants.event = fixtures.event AND entrants.id IN (entrant_1, entrant_2)
             WHERE fixtures.event = $1 AND fixtures.id = $2 ORDER BY entrants.id = entrant_2",
        );
        let rows: Vec<(String, String, i64)> =
            select.bind(event.as_str()).bind(id as i64).fetch_all(&self.pool).await?;
        let player = |(key, name, rating): (String, String, i64)| {
            Some(RatedPlayer { key: SecretHash::parse(&key)?, name, rating: rating as u16 })
        };
        Ok(rows.into_iter().filter_map(player).collect::<Vec<_>>().try_into().ok())
    }

    pub async fn settle_fixture(&self, result: &FixtureResult, date: i64) -> sqlx::Result<()> {
        let mut transaction = self.write().await?;
        settle(&mut transaction, result, date).await?;
        transaction.commit().await
    }

    pub async fn mark_open(&self, fixtures: &[(EventCode, FixtureId)], date: i64) -> sqlx::Result<()> {
        let mut transaction = self.write().await?;
        for (event, id) in fixtures {
            let update = query("UPDATE fixtures SET open_at = $3 WHERE event = $1 AND id = $2");
            update.bind(event.as_str()).bind(*id as i64).bind(date).execute(&mut *transaction).await?;
        }
        transaction.commit().await
    }

    /// When the room of each undecided fixture was last open.
    pub async fn last_open(&self, event: &EventCode) -> sqlx::Result<HashMap<FixtureId, i64>> {
        let select = query_as("SELECT id, open_at FROM fixtures WHERE event = $1");
        let rows: Vec<(i64, i64)> = select.bind(event.as_str()).fetch_all(&self.pool).await?;
        Ok(rows.into_iter().map(|(id, date)| (id as FixtureId, date)).collect())
    }
}
