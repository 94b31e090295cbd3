//! The database: SQLite or PostgreSQL, through the same statements. A date is in ms since 1970.

mod changes;
mod claims;
mod clubs;
mod deletions;
mod event_log;
mod events;
mod fixtures;
mod json;
mod matches;
mod migrations;
mod pairings;
mod players;
mod postgres;
mod ratings;
mod rooms;
mod seekers;
mod sqlite;
mod studies;
mod sweep;
mod tables;
mod transfer;

use std::time::Duration;

use sqlx::{Any, AnyPool, AssertSqlSafe, Executor, Transaction};

pub use self::changes::Change;
pub use self::claims::CLAIM_MS;
pub use self::events::StoredEvent;
pub use self::matches::{FinishedMatch, Ratings};
pub use self::pairings::StoredPairing;
pub use self::ratings::INITIAL_RATING;
pub(crate) use self::sqlite::SQLITE_FILE;
pub use self::studies::{NotShared, STUDY_BYTES_A_PLAYER, SharedStudy};
pub use self::sweep::IDLE_PLAYER_DAYS;
pub use self::tables::TableQuery;

pub const DAY_MS: i64 = 86_400_000;
/// How long one request to the database may take.
pub const TIMEOUT: Duration = Duration::from_secs(3);
/// A table comes after any that it refers to.
const TABLES: [&str; 17] = [
    "players",
    "matches",
    "seats",
    "pairings",
    "seekers",
    "claims",
    "deletions",
    "rooms",
    "clubs",
    "members",
    "entries",
    "events",
    "event_log",
    "entrants",
    "fixtures",
    "studies",
    "sharers",
];

pub struct Store {
    pool: AnyPool,
    sqlite_file: Option<sqlite::OpenFile>,
    description: String,
}

impl Store {
    /// Names the database for the log, without its password.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Begins a transaction once every other server's has ended, as SQLite does by itself. So what one has read
    /// stays true until it commits, and a match cannot be stored halfway through its player's deletion.
    async fn write(&self) -> sqlx::Result<Transaction<'static, Any>> {
        self.sqlite_file.iter().try_for_each(sqlite::OpenFile::check)?;
        let mut transaction = self.pool.begin().await?;
        transaction.execute("UPDATE write_lock SET writes = writes + 1").await?;
        Ok(transaction)
    }

    /// Checks that every table is there and may be changed, and that a commit reaches the disk.
    pub async fn probe(&self) -> sqlx::Result<()> {
        let mut transaction = self.write().await?;
        let checks = TABLES.map(|table| format!("DELETE FROM {table} WHERE 1 = 0;")).concat();
        transaction.execute(AssertSqlSafe(checks)).await?;
        transaction.commit().await
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }
}
