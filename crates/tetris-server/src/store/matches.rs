//! Finished matches.

use sqlx::{AnyConnection, query, query_as};
use tetris_net::MatchId;
use tetris_room::MatchReport;

use super::deletions::{UnnamedRecord, is_deleted_since, unnamed_record};
use super::{Store, fixtures, ratings};

/// Each board's rating before and after a match, which is two zeros for a deleted player. It is empty unless the
/// match counted.
pub type Ratings = Vec<(u16, u16)>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FinishedMatch {
    pub report: MatchReport,
    pub ended_at: i64,
}

impl FinishedMatch {
    pub fn began_at(&self) -> i64 {
        self.ended_at - i64::from(self.report.duration_ms)
    }
}

impl Store {
    /// Stores a match, its ratings and its result in an event, all or nothing, and only once however often it is asked. It leaves out
    /// any player who has deleted themselves since it began.
    pub async fn save_match(&self, finished: &FinishedMatch, date: i64) -> sqlx::Result<Ratings> {
        let (mut transaction, mut kept) = (self.write().await?, finished.clone());
        for &(player, _) in finished.report.players.iter().flatten() {
            if is_deleted_since(&mut transaction, player, finished.began_at()).await? {
                kept.report.forget(player);
            }
        }
        if kept.report.players.iter().any(Option::is_some) {
            insert(&mut transaction, &kept, date).await?;
        }
        if let Some(result) = &kept.report.fixture {
            fixtures::settle(&mut transaction, result, kept.ended_at).await?;
        }
        let id = kept.report.id.as_str();
        query("DELETE FROM claims WHERE match_id = $1").bind(id).execute(&mut *transaction).await?;
        let select = query_as(
            "SELECT board, rating_before, rating_after FROM seats WHERE match_id = $1 AND rating_after > 0",
        );
        let rated: Vec<(i64, i64, i64)> = select.bind(id).fetch_all(&mut *transaction).await?;
        transaction.commit().await?;
        let of_board = |board| {
            let seat = rated.iter().find(|seat| seat.0 == board);
            seat.map_or((0, 0), |&(_, before, after)| (before as u16, after as u16))
        };
        Ok(if rated.is_empty() { Vec::new() } else { vec![of_board(0), of_board(1)] })
    }

    pub async fn record(&self, id: &MatchId) -> sqlx::Result<Option<String>> {
        Ok(match unnamed_record(&mut *self.pool.acquire().await?, id.as_str()).await? {
            Some(UnnamedRecord::Clean(record) | UnnamedRecord::Damaged(record)) => Some(record),
            Some(UnnamedRecord::Newer) | None => None,
        })
    }
}

async fn insert(transaction: &mut AnyConnection, finished: &FinishedMatch, date: i64) -> sqlx::Result<()> {
    let FinishedMatch { report, ended_at } = finished;
    let insert =
        query("INSERT INTO matches (id, record, ended_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING");
    let insert = insert.bind(report.id.as_str()).bind(&report.record).bind(ended_at);
    if insert.execute(&mut *transaction).await?.rows_affected() == 0 {
        return Ok(());
    }
    let ratings = ratings::rate(transaction, report, *ended_at, date).await?;
    for (board, seat) in report.players.iter().enumerate() {
        let Some((player, _)) = seat else { continue };
        let (before, after) = ratings.get(board).copied().unwrap_or_default();
        query("INSERT INTO seats (match_id, board, player, rating_before, rating_after) VALUES ($1, $2, $3, $4, $5)")
            .bind(report.id.as_str())
            .bind(board as i64)
            .bind(player.to_string())
            .bind(i64::from(before))
            .bind(i64::from(after))
            .execute(&mut *transaction)
            .await?;
    }
    Ok(())
}
