//! Copies a club from SQLite to PostgreSQL.

use anyhow::{Context, ensure};
use sqlx::any::AnyTypeInfoKind;
use sqlx::{AnyConnection, AssertSqlSafe, Column, Executor, Row, query, query_scalar};

use super::{Store, TABLES};

/// A match may be large, so only this many rows are in memory at once.
const PAGE_ROWS: i64 = 50;

impl Store {
    /// Copies all of this SQLite database into an empty one, or nothing. Returns how many players and how many
    /// matches that then has.
    pub async fn copy_to(&self, target: &Store) -> anyhow::Result<(i64, i64)> {
        // This lock cannot be had while any other program has the file open.
        self.pool.execute("PRAGMA locking_mode = EXCLUSIVE").await?;
        let mut source =
            self.write().await.context("the SQLite database is in use, so stop its server first")?;
        let mut transaction = target.write().await?;
        let held = (count(&mut transaction, "players").await?, count(&mut transaction, "matches").await?);
        // The server's own Daily table is a club in every database.
        let is_organised =
            count(&mut transaction, "clubs").await? > 1 || count(&mut transaction, "events").await? > 0;
        let has_studies = count(&mut transaction, "studies").await? > 0;
        ensure!(
            held == (0, 0) && !is_organised && !has_studies,
            "the PostgreSQL database already has players, matches, clubs, events or studies"
        );
        for table in TABLES {
            transaction.execute(AssertSqlSafe(format!("DELETE FROM {table}"))).await?;
            copy_table(&mut source, &mut transaction, table).await?;
        }
        let copied = (count(&mut transaction, "players").await?, count(&mut transaction, "matches").await?);
        transaction.commit().await?;
        Ok(copied)
    }
}

async fn count(connection: &mut AnyConnection, table: &str) -> sqlx::Result<i64> {
    query_scalar(AssertSqlSafe(format!("SELECT count(*) FROM {table}"))).fetch_one(connection).await
}

/// The same migrations have made both tables, so their columns are in the same order.
async fn copy_table(source: &mut AnyConnection, target: &mut AnyConnection, table: &str) -> sqlx::Result<()> {
    let mut last_row = 0_i64;
    loop {
        let select = format!("SELECT rowid, * FROM {table} WHERE rowid > $1 ORDER BY rowid LIMIT $2");
        let rows =
            query(AssertSqlSafe(select)).bind(last_row).bind(PAGE_ROWS).fetch_all(&mut *source).await?;
        if rows.is_empty() {
            return Ok(());
        }
        for row in rows {
            let places: Vec<_> = (1..row.len()).map(|place| format!("${place}")).collect();
            let mut insert =
                query(AssertSqlSafe(format!("INSERT INTO {table} VALUES ({})", places.join(", "))));
            for column in &row.columns()[1..] {
                insert = match column.type_info().kind() {
                    AnyTypeInfoKind::Text => insert.bind(row.try_get::<String, _>(column.ordinal())?),
                    AnyTypeInfoKind::Double => insert.bind(row.try_get::<f64, _>(column.ordinal())?),
                    _ => insert.bind(row.try_get::<i64, _>(column.ordinal())?),
                };
            }
            insert.execute(&mut *target).await?;
            last_row = row.try_get(0)?;
        }
    }
}
