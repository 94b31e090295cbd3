//! Finished matches.

use sqlx::{query, query_as, query_scalar};
use tetris_core::{MatchRecord, Player};
use tetris_net::MatchId;
use tetris_room::{MatchReport, SecretHash};

use super::{DAY_MS, Store, players};

/// Matches are deleted this many at a time, so that no request holds the database for long.
const BATCH_SIZE: i64 = 50;

fn without_name(record: &str, board: i64) -> Option<String> {
    let record = MatchRecord::decode(record).ok()?;
    let mut players = record.players().to_vec();
    *players.get_mut(board as usize)? = Player::default();
    MatchRecord::new(players, record.rounds().to_vec()).ok()?.encode().ok()
}

impl Store {
    /// Stores a match and its ratings, all or nothing, and only once however often it is asked.
    /// Returns, if it was rated, each player's rating before and after.
    pub async fn save_match(&self, report: &MatchReport, date: i64) -> sqlx::Result<Vec<(u16, u16)>> {
        let (mut transaction, id) = (self.0.begin().await?, report.id.as_str());
        let insert =
            query("INSERT INTO matches (id, record, ended_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
        if insert.bind(id).bind(&report.record).bind(date).execute(&mut *transaction).await?.rows_affected()
            > 0
        {
            let ratings = players::rate(&mut transaction, report, date).await?;
            for (board, (player, _)) in
                (0..).zip(&report.players).filter_map(|(at, seat)| Some((at, seat.as_ref()?)))
            {
                let (before, after) = ratings.get(board as usize).copied().unwrap_or_default();
                query("INSERT INTO seats (match_id, board, player, rating_before, rating_after) VALUES ($1, $2, $3, $4, $5)")
                    .bind(id)
                    .bind::<i64>(board)
                    .bind(player.to_string())
                    .bind(i64::from(before))
                    .bind(i64::from(after))
                    .execute(&mut *transaction)
                    .await?;
            }
        }
        let ratings: Vec<(i64, i64)> =
            query_as("SELECT rating_before, rating_after FROM seats WHERE match_id = $1 AND rating_after > 0 ORDER BY board")
                .bind(id)
                .fetch_all(&mut *transaction)
                .await?;
        transaction.commit().await?;
        Ok(ratings.into_iter().map(|(before, after)| (before as u16, after as u16)).collect())
    }

    pub async fn record(&self, id: &MatchId) -> sqlx::Result<Option<String>> {
        query_scalar("SELECT record FROM matches WHERE id = $1")
            .bind(id.as_str())
            .fetch_optional(&self.0)
            .await
    }

    /// Deletes a player and one batch of their matches, and returns whether there may be more. A match that
    /// others played in is kept for them, without the player's name.
    pub async fn forget_some(&self, player: SecretHash) -> sqlx::Result<bool> {
        let (mut transaction, player) = (self.0.begin().await?, player.to_string());
        query("DELETE FROM players WHERE player = $1").bind(&player).execute(&mut *transaction).await?;
        query("DELETE FROM pairings WHERE player_1 = $1 OR player_2 = $1")
            .bind(&player)
            .execute(&mut *transaction)
            .await?;
        let seats: Vec<(String, i64)> =
            query_as("SELECT match_id, board FROM seats WHERE player = $1 ORDER BY match_id LIMIT $2")
                .bind(&player)
                .bind(BATCH_SIZE)
                .fetch_all(&mut *transaction)
                .await?;
        for (id, board) in &seats {
            // This update changes nothing but locks the row, in case another player of the match is being
            // deleted too.
            let lock = query_scalar("UPDATE matches SET ended_at = ended_at WHERE id = $1 RETURNING record");
            let record: Option<String> = lock.bind(id).fetch_optional(&mut *transaction).await?;
            let record = record.and_then(|record| without_name(&record, *board)).unwrap_or_default();
            query("UPDATE matches SET record = $1 WHERE id = $2")
                .bind(record)
                .bind(id)
                .execute(&mut *transaction)
                .await?;
            query("DELETE FROM seats WHERE match_id = $1 AND board = $2")
                .bind(id)
                .bind(board)
                .execute(&mut *transaction)
                .await?;
            query(
                "DELETE FROM matches WHERE id = $1 AND NOT EXISTS (SELECT 1 FROM seats WHERE match_id = $1)",
            )
            .bind(id)
            .execute(&mut *transaction)
            .await?;
        }
        transaction.commit().await?;
        Ok(seats.len() == BATCH_SIZE as usize)
    }

    /// Deletes a batch of matches that ended before `oldest`, and pairings that a killed server has left
    /// behind. Returns whether there may be more.
    pub async fn sweep_some(&self, date: i64, oldest: i64) -> sqlx::Result<bool> {
        query("DELETE FROM pairings WHERE made_at < $1").bind(date - DAY_MS).execute(&self.0).await?;
        let delete =
            query("DELETE FROM matches WHERE id IN (SELECT id FROM matches WHERE ended_at < $1 LIMIT $2)");
        Ok(delete.bind(oldest).bind(BATCH_SIZE).execute(&self.0).await?.rows_affected() == BATCH_SIZE as u64)
    }
}
