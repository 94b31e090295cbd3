//! Deletes whatever has been kept for long enough.

use sqlx::query;

use super::clubs::DELETE_UNUSED_ENTRIES;
use super::{DAY_MS, Store};

/// A player leaves the ladder after this many days without a rated match, so that one who has lost their key is
/// not there for good. It is enough for a club that meets once a year.
pub const IDLE_PLAYER_DAYS: i64 = 400;
/// Matches are deleted this many at a time, so that no request holds the database for long.
const BATCH_SIZE: i64 = 50;

impl Store {
    /// Deletes idle clubs and members, the events that have no club and last changed before `oldest`, and the replays
    /// that no table can show any more.
    pub async fn sweep_clubs(&self, date: i64, oldest: i64) -> sqlx::Result<()> {
        let (mut transaction, idle) = (self.write().await?, date - IDLE_PLAYER_DAYS * DAY_MS);
        for (statement, limit) in [
            ("DELETE FROM events WHERE club = '' AND changed_at < $1 AND starts_at < $1", oldest),
            ("DELETE FROM events WHERE club IN (SELECT code FROM clubs WHERE active_at < $1)", idle),
            ("DELETE FROM clubs WHERE active_at < $1 AND organiser <> ''", idle),
            ("DELETE FROM members WHERE active_at < $1", idle),
            (
                "UPDATE entries SET replay = '' WHERE day_number < $1 AND replay <> '' AND (kind = 0 OR EXISTS (
                   SELECT 1 FROM entries AS other
                   WHERE other.player = entries.player AND other.kind = entries.kind AND other.merit > entries.merit))",
                date / DAY_MS - 7,
            ),
        ] {
            query(statement).bind(limit).execute(&mut *transaction).await?;
        }
        query(DELETE_UNUSED_ENTRIES).execute(&mut *transaction).await?;
        transaction.commit().await
    }

    /// Deletes a batch of the matches that ended before `oldest`, idle players, and the rows that a killed server
    /// has left behind. Returns whether there may be more.
    pub async fn sweep_some(&self, date: i64, oldest: i64) -> sqlx::Result<bool> {
        let mut transaction = self.write().await?;
        for (statement, limit) in [
            ("DELETE FROM players WHERE played_at < $1", date - IDLE_PLAYER_DAYS * DAY_MS),
            ("DELETE FROM pairings WHERE made_at < $1", date - DAY_MS),
            ("DELETE FROM rooms WHERE saved_at < $1", date - DAY_MS),
            ("DELETE FROM claims WHERE expires_at < $1", date - DAY_MS),
            ("DELETE FROM seekers WHERE joined_at < $1", oldest),
            // No match that began this long ago is stored any more.
            ("DELETE FROM deletions WHERE deleted_at < $1", oldest),
        ] {
            query(statement).bind(limit).execute(&mut *transaction).await?;
        }
        let delete =
            query("DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE ended_at < $1 LIMIT $2)");
        let deleted = delete.bind(oldest).bind(BATCH_SIZE).execute(&mut *transaction).await?.rows_affected();
        transaction.commit().await?;
        Ok(deleted == BATCH_SIZE as u64)
    }
}
