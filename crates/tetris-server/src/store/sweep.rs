//! Deletes whatever has been kept for long enough.

use sqlx::query;

use super::{DAY_MS, Store};

/// A player leaves the ladder after this many days without a rated match, so that one who has lost their key is
/// not there for good. It is enough for a club that meets once a year.
pub const IDLE_PLAYER_DAYS: i64 = 400;
/// Matches are deleted this many at a time, so that no request holds the database for long.
const BATCH_SIZE: i64 = 50;

impl Store {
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
