//! What only SQLite needs: opening its file, and keeping deleted names out of it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use file_id::{FileId, get_file_id};
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor, Row, query_scalar, raw_sql};
use tokio::task::spawn_blocking;

use super::migrations::migrate;
use super::{Store, TIMEOUT};

pub(crate) const SQLITE_FILE: &str = "fangkuai.sqlite";
const LOCK_FILE: &str = "fangkuai.lock";
/// With these, a commit is on the disk before it is answered, deleted data is overwritten, and no copy of it is
/// left in a temporary file.
const SETTINGS: &str = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY; PRAGMA busy_timeout = 2000";
/// A reader such as a backup holds up a checkpoint, which holds up everything else, so it waits only briefly.
const CHECKPOINT: &str =
    "PRAGMA busy_timeout = 200; PRAGMA wal_checkpoint(TRUNCATE); PRAGMA busy_timeout = 2000";
/// These are `SQLITE_CORRUPT` and `SQLITE_NOTADB`.
const DAMAGE_CODES: [&str; 2] = ["11", "26"];

pub(super) struct OpenFile {
    path: PathBuf,
    id: FileId,
}

impl OpenFile {
    /// SQLite would go on writing to a file that has been removed or replaced, and all of that would be lost.
    pub fn check(&self) -> std::io::Result<()> {
        if get_file_id(&self.path).is_ok_and(|id| id == self.id) {
            return Ok(());
        }
        Err(std::io::Error::other(format!(
            "{:?} has been removed or replaced, so restart the server",
            self.path
        )))
    }
}

impl Store {
    pub async fn sqlite(folder: &Path) -> anyhow::Result<Store> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
        let file = std::path::absolute(folder)?.join(SQLITE_FILE);
        // SQLite would open a file that it may not write as read-only, and say nothing.
        open_to_write(&file)?;
        // sqlx has no lock for SQLite's migrations, so servers that start together take turns by this file.
        let lock = open_to_write(&folder.join(LOCK_FILE))?;
        let _turn = spawn_blocking(|| lock.lock().map(|()| lock)).await??;
        // sqlx's own URL for a path would take `%20` for a space, and has no room for a Windows drive.
        let url = format!("sqlite:{}", percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC));

        // A pool hides an error behind its retries, so the first connection is made without one.
        sqlx::any::install_default_drivers();
        let mut connection = AnyConnection::connect(&url).await?;
        if let Some(damage) = find_damage(&mut connection).await? {
            bail!("{file:?} is damaged, so restore a backup ({})", damage.replace('\n', " "));
        }
        connection.execute(SETTINGS).await?;
        migrate(&mut connection).await?;
        connection.close().await?;

        // SQLite has one writer at a time, so more connections would only wait for each other.
        let pool =
            AnyPoolOptions::new().max_connections(1).acquire_timeout(TIMEOUT).test_before_acquire(false);
        let pool = pool
            .after_connect(|connection, _| Box::pin(async { connection.execute(SETTINGS).await.map(drop) }));
        let description = format!("SQLite, in {}", file.display());
        let sqlite_file = Some(OpenFile { id: get_file_id(&file)?, path: file.clone() });
        let store = Store { pool: pool.connect_lazy(&url)?, sqlite_file, description };
        store.probe().await.with_context(|| format!("cannot write to {file:?}"))?;
        Ok(store)
    }

    /// Leaves no deleted name in SQLite's files. PostgreSQL's files are its own affair.
    pub async fn erase_deleted(&self) -> sqlx::Result<()> {
        if self.sqlite_file.is_none() {
            return Ok(());
        }
        // When SQLite moves a row between pages it may leave a copy, which deleting the row does not overwrite.
        // Emptying the table does.
        let mut transaction = self.write().await?;
        for table in ["players", "pairings", "members", "entrants"] {
            let rewrite = format!(
                "CREATE TEMP TABLE kept AS SELECT * FROM {table}; DELETE FROM {table};
                 INSERT INTO {table} SELECT * FROM kept; DROP TABLE kept"
            );
            transaction.execute(AssertSqlSafe(rewrite)).await?;
        }
        transaction.commit().await?;
        // Each of the three statements answers with a row, and the checkpoint's says whether it was held up.
        match raw_sql(CHECKPOINT).fetch_all(&self.pool).await?.get(1).map(|row| row.try_get::<i64, _>(0)) {
            Some(Ok(0)) => Ok(()),
            _ => {
                Err(std::io::Error::other("another program is reading the database, so its log is kept")
                    .into())
            }
        }
    }
}

fn open_to_write(file: &Path) -> anyhow::Result<File> {
    let opened = File::options().append(true).read(true).create(true).open(file);
    opened.with_context(|| {
        format!("cannot write to {file:?}, which must belong to the user who runs the server")
    })
}

async fn find_damage(connection: &mut AnyConnection) -> sqlx::Result<Option<String>> {
    match query_scalar::<_, String>("PRAGMA integrity_check(1)").fetch_one(connection).await {
        Ok(finding) => Ok((finding != "ok").then_some(finding)),
        Err(sqlx::Error::Database(error))
            if error.code().is_some_and(|code| DAMAGE_CODES.contains(&&*code)) =>
        {
            Ok(Some(error.message().into()))
        }
        Err(error) => Err(error),
    }
}
