//! How each server learns what any of them has changed.

use sqlx::query_as;
use tetris_room::SecretHash;

use super::Store;

/// A player has a new rating or name, or has been deleted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub player: SecretHash,
    pub date: i64,
    pub is_deletion: bool,
}

impl Store {
    pub async fn changes(&self, since: i64) -> sqlx::Result<Vec<Change>> {
        let select = query_as(
            "SELECT player, changed_at, 0 FROM players WHERE changed_at > $1
             UNION ALL SELECT player, deleted_at, 1 FROM deletions WHERE deleted_at > $1",
        );
        let change = |(player, date, kind): (String, i64, i32)| {
            Some(Change { player: SecretHash::parse(&player)?, date, is_deletion: kind == 1 })
        };
        Ok(select.bind(since).fetch_all(&self.pool).await?.into_iter().filter_map(change).collect())
    }
}
