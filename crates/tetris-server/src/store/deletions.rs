//! Deletes a player. One transaction takes away all that leads to them, and leaves their seats with no player.
//! The names of such seats are then taken out of the matches' records, which takes longer.

use sqlx::{AnyConnection, query, query_as, query_scalar};
use tetris_room::{SecretHash, without_name};
use tokio::task::spawn_blocking;

use super::{Store, event_log, studies};

/// Records are rewritten this many at a time, so that no request holds the database for long.
const BATCH_SIZE: i64 = 10;

/// Whether the player has deleted themselves at or after this date.
pub(super) async fn is_deleted_since(
    connection: &mut AnyConnection,
    player: SecretHash,
    date: i64,
) -> sqlx::Result<bool> {
    let select = query("SELECT player FROM deletions WHERE player = $1 AND deleted_at >= $2");
    Ok(select.bind(player.to_string()).bind(date).fetch_optional(connection).await?.is_some())
}

/// Reads a match's record, and takes out the names of deleted players who are still in it.
pub(super) async fn unnamed_record(
    connection: &mut AnyConnection,
    id: &str,
) -> sqlx::Result<Option<UnnamedRecord>> {
    let select = query_as(
        "SELECT record, coalesce(board, -1) FROM matches
         LEFT JOIN seats ON match_id = id AND player = '' WHERE id = $1",
    );
    let rows: Vec<(String, i64)> = select.bind(id).fetch_all(connection).await?;
    let boards: Vec<_> = rows.iter().filter_map(|&(_, board)| usize::try_from(board).ok()).collect();
    let Some((stored, _)) = rows.into_iter().next() else { return Ok(None) };
    let unnamed = spawn_blocking(move || {
        match boards.into_iter().try_fold(stored.clone(), |record, board| without_name(&record, board)) {
            Ok(record) => UnnamedRecord::Clean(record),
            Err(error) if error.fault.is_newer() => UnnamedRecord::Newer,
            Err(_) => UnnamedRecord::Damaged(stored),
        }
    });
    Ok(Some(unnamed.await.map_err(std::io::Error::from)?))
}

pub(super) enum UnnamedRecord {
    Clean(String),
    /// A newer server wrote it, and only such a server can take a name out.
    Newer,
    /// No name can be read from it, nor taken out.
    Damaged(String),
}

impl Store {
    /// Returns whether the database held anything of the player.
    pub async fn delete_player(&self, player: SecretHash, date: i64) -> sqlx::Result<bool> {
        let (mut transaction, player) = (self.write().await?, player.to_string());
        let upsert = query(
            "INSERT INTO deletions (player, deleted_at) VALUES ($1, $2)
             ON CONFLICT (player) DO UPDATE SET deleted_at = $2",
        );
        upsert.bind(&player).bind(date).execute(&mut *transaction).await?;
        let mut rows = event_log::delete_entrant(&mut transaction, &player, date).await?;
        rows += studies::delete_sharer(&mut transaction, &player).await?;
        for statement in [
            "DELETE FROM players WHERE player = $1",
            "DELETE FROM seekers WHERE player = $1",
            "DELETE FROM claims WHERE player = $1",
            "DELETE FROM members WHERE player = $1",
            "DELETE FROM entries WHERE player = $1",
            // The pairing stays, so that an opponent who is on their way learns that nobody has come.
            "UPDATE pairings SET player_1 = '', name_1 = '', rating_1 = 0, live_until = 0 WHERE player_1 = $1",
            "UPDATE pairings SET player_2 = '', name_2 = '', rating_2 = 0, live_until = 0 WHERE player_2 = $1",
            "UPDATE rooms SET host = '' WHERE host = $1",
            "UPDATE seats SET player = '', rating_before = 0, rating_after = 0 WHERE player = $1",
        ] {
            rows += query(statement).bind(&player).execute(&mut *transaction).await?.rows_affected();
        }
        transaction.commit().await.map(|()| rows > 0)
    }

    /// Takes deleted players' names out of a batch of matches, and deletes those that have no player left. Pass
    /// what it returns to the next call, until that is `None`.
    ///
    /// A record that cannot be decoded is left whole for the others, and is tried again after the next deletion
    /// or start.
    pub async fn remove_some_names(&self, after: Option<String>) -> sqlx::Result<Option<String>> {
        let mut transaction = self.write().await?;
        let select = query_scalar(
            "SELECT DISTINCT match_id FROM seats WHERE player = '' AND match_id > $1 ORDER BY match_id LIMIT $2",
        );
        let mut ids: Vec<String> =
            select.bind(after.unwrap_or_default()).bind(BATCH_SIZE).fetch_all(&mut *transaction).await?;
        for id in &ids {
            let delete = query(
                "DELETE FROM matches
                 WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = $1 AND player <> '')",
            );
            delete.bind(id).execute(&mut *transaction).await?;
            if let Some(UnnamedRecord::Clean(record)) = unnamed_record(&mut transaction, id).await? {
                let update = query("UPDATE matches SET record = $1 WHERE id = $2");
                update.bind(record).bind(id).execute(&mut *transaction).await?;
                let delete = query("DELETE FROM seats WHERE match_id = $1 AND player = ''");
                delete.bind(id).execute(&mut *transaction).await?;
            }
        }
        transaction.commit().await?;
        Ok(ids.pop())
    }
}
