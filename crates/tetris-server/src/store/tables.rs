//! The solo games that members have entered, and the tables that they make.

use sqlx::{AssertSqlSafe, query, query_as, query_scalar};
use tetris_core::Day;
use tetris_net::club::{EntryId, MAX_ROWS, Period, Table, TableResult, TableRow};
use tetris_net::{ClubCode, Contest, Refusal};
use tetris_room::{CheckedEntry, SecretHash};

use super::Store;

/// The games of a club's members in one table, from a first day on, and none from before they joined.
/// Each player's are numbered from their best.
const GAMES: &str = "SELECT entries.id, player, name, day_number, merit, entered_at,
        row_number() OVER (PARTITION BY player ORDER BY merit DESC, entered_at) AS in_all,
        row_number() OVER (PARTITION BY player, day_number ORDER BY merit DESC) AS in_day
    FROM entries JOIN members USING (player)
    WHERE club = $1 AND is_removed = 0 AND kind = $2 AND day_number >= $3 AND day_number >= joined_on";
const BESTS: &str = "SELECT id, player, name, merit, entered_at FROM games WHERE in_all = 1";
/// Each day's challenge is another game, so over several days the Daily adds up points for places.
const POINTS: &str = "SELECT CAST(0 AS BIGINT) AS id, player, name, CAST(sum(points) AS BIGINT) AS merit,
        max(entered_at) AS entered_at
    FROM (SELECT *, count(*) OVER (PARTITION BY day_number ORDER BY merit) AS points FROM games WHERE in_day = 1) AS days
    GROUP BY player, name";

pub struct TableQuery<'a> {
    pub club: &'a ClubCode,
    pub table: Table,
    pub period: Period,
    pub today: Day,
    /// This player's row is given however far down it is.
    pub own: SecretHash,
}

impl Store {
    /// Keeps a game if it is its player's best of the day.
    pub async fn enter_game(
        &self,
        player: SecretHash,
        entry: &CheckedEntry,
        date: i64,
    ) -> sqlx::Result<Result<(), Refusal>> {
        let (mut transaction, player) = (self.write().await?, player.to_string());
        let (kind, day) = (entry.table as i64, i64::from(entry.day.0));
        let update = query(
            "UPDATE members SET active_at = $2 WHERE player = $1 AND is_removed = 0 AND (club <> 'c-dailyall' OR $3 = 0)",
        );
        if update.bind(&player).bind(date).bind(kind).execute(&mut *transaction).await?.rows_affected() == 0 {
            return Ok(Err(Refusal::NotMember));
        }
        let select = query_as("SELECT player, merit FROM entries WHERE fingerprint = $1");
        let alike: Vec<(String, i64)> = select.bind(&entry.fingerprint).fetch_all(&mut *transaction).await?;
        if alike.iter().any(|(other, _)| *other != player) {
            return Ok(Err(Refusal::CopiedGame));
        }
        // The Daily can be learnt by heart, and played again faster.
        if alike.iter().any(|&(_, merit)| merit == entry.merit || entry.table != Table::Daily) {
            return Ok(Err(Refusal::RepeatedGame));
        }
        let update = query(
            "UPDATE clubs SET active_at = $2 WHERE code IN (SELECT club FROM members WHERE player = $1)",
        );
        update.bind(&player).bind(date).execute(&mut *transaction).await?;
        let update = query(
            "UPDATE entries SET replay = '' WHERE player = $1 AND kind = $2 AND day_number = $3 AND merit < $4",
        );
        update.bind(&player).bind(kind).bind(day).bind(entry.merit).execute(&mut *transaction).await?;
        query(
            "INSERT INTO entries (player, kind, day_number, merit, id, fingerprint, entered_at, replay)
             SELECT $1, $2, $3, $4, $5, $6, $7, $8 WHERE NOT EXISTS (
               SELECT 1 FROM entries WHERE player = $1 AND kind = $2 AND day_number = $3 AND merit >= $4)",
        )
        .bind(&player)
        .bind(kind)
        .bind(day)
        .bind(entry.merit)
        .bind(rand::random::<i64>())
        .bind(&entry.fingerprint)
        .bind(date)
        .bind(&entry.replay)
        .execute(&mut *transaction)
        .await?;
        transaction.commit().await.map(Ok)
    }

    /// Returns a table's first rows and the player's own, and how many it has in all.
    pub async fn table(&self, asked: &TableQuery<'_>) -> sqlx::Result<(Vec<TableRow>, u32)> {
        let &TableQuery { club, table, period, today, own } = asked;
        let is_sum = table == Table::Daily && period != Period::Day;
        let results = if is_sum { POINTS } else { BESTS };
        let select = query_as(AssertSqlSafe(format!(
            "WITH games AS ({GAMES}), results AS ({results}), ranked AS (
               SELECT *, rank() OVER (ORDER BY merit DESC) AS place, count(*) OVER () AS players,
                 row_number() OVER (ORDER BY merit DESC, entered_at) AS line_number FROM results)
             SELECT place, players, id, player, name, merit FROM ranked
             WHERE line_number <= $4 OR player = $5 ORDER BY line_number"
        )));
        let (first_day, own) = (i64::from(period.first_day(today).0), own.to_string());
        let select =
            select.bind(club.as_str()).bind(table as i64).bind(first_day).bind(MAX_ROWS as i64).bind(&own);
        let rows: Vec<(i64, i64, i64, String, String, i64)> = select.fetch_all(&self.pool).await?;
        let players = rows.first().map_or(0, |row| row.1 as u32);
        let row = |(place, _, id, player, name, merit): (i64, i64, i64, String, String, i64)| TableRow {
            place: place as u32,
            name,
            is_own: player == own,
            result: match Contest::of(table.mode(today)) {
                _ if is_sum => TableResult::Points(merit as u32),
                Contest::Race => TableResult::Time(merit.unsigned_abs() as u32),
                _ => TableResult::Score(merit.unsigned_abs()),
            },
            entry: (!is_sum).then_some(EntryId(id)),
        };
        Ok((rows.into_iter().map(row).collect(), players))
    }

    pub async fn entry_replay(&self, EntryId(id): EntryId) -> sqlx::Result<Option<String>> {
        query_scalar("SELECT replay FROM entries WHERE id = $1 AND replay <> ''")
            .bind(id)
            .fetch_optional(&self.pool)
            .await
    }
}
