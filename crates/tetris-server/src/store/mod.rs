//! The database: SQLite or PostgreSQL, through the same statements.

mod matches;
mod migrations;
mod pairings;
mod players;

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use sqlx::any::AnyPoolOptions;
use sqlx::migrate::MigrateError;
use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AnyPool, ConnectOptions, Executor};

use self::migrations::migrator;
pub use self::players::INITIAL_RATING;

pub const DAY_MS: i64 = 86_400_000;
/// How long one request to the database may take.
pub const TIMEOUT: Duration = Duration::from_secs(3);
pub(crate) const SQLITE_FILE: &str = "fangkuai.sqlite";
/// With these, a commit is on the disk before it is answered, and deleted data is overwritten.
const SQLITE_SETTINGS: &str =
    "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON";

pub struct Store(AnyPool);

impl Store {
    pub async fn sqlite(folder: &Path) -> anyhow::Result<Store> {
        std::fs::create_dir_all(folder).with_context(|| format!("cannot make the folder {folder:?}"))?;
        let file = folder.canonicalize()?.join(SQLITE_FILE);
        let url = SqliteConnectOptions::new().filename(file).create_if_missing(true).to_url_lossy();
        // SQLite has one writer at a time, so more connections would only wait for each other.
        let pool = AnyPoolOptions::new().max_connections(1);
        let pool = pool.after_connect(|connection, _| {
            Box::pin(async { connection.execute(SQLITE_SETTINGS).await.map(drop) })
        });
        Store::open(pool, url.as_str()).await
    }

    pub async fn postgres(url: &str) -> anyhow::Result<Store> {
        let is_postgres =
            ["postgres://", "postgresql://"].iter().any(|scheme| url.trim().starts_with(scheme));
        ensure!(is_postgres, "--database must begin with postgres://; for SQLite, give --data a folder");
        Store::open(AnyPoolOptions::new().max_connections(8), url.trim()).await
    }

    async fn open(pool: AnyPoolOptions, url: &str) -> anyhow::Result<Store> {
        sqlx::any::install_default_drivers();
        let pool = match pool.acquire_timeout(TIMEOUT).connect(url).await {
            Err(sqlx::Error::PoolTimedOut) => bail!("it does not answer"),
            pool => pool?,
        };
        match migrator()?.run(&pool).await {
            Err(MigrateError::VersionMissing(_)) => bail!("it has been used by a newer fangkuai-server"),
            migrated => Ok(migrated.map(|()| Store(pool))?),
        }
    }

    pub async fn close(&self) {
        self.0.close().await;
    }
}
