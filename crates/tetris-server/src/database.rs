//! Chooses the database by the options, and moves a club from one kind to the other.

use std::path::Path;

use anyhow::{Context, ensure};
use tracing::warn;

use crate::folders;
use crate::options::ServerOptions;
use crate::store::{SQLITE_FILE, Store};

pub async fn open(options: &ServerOptions, data: &Path) -> anyhow::Result<Store> {
    let store = match options.database() {
        Some(url) => Store::postgres(url).await,
        None => Store::sqlite(data).await,
    };
    let store = store.context("cannot open the database")?;
    // The first release read this variable, but it is as often another project's.
    if options.database().is_none() && std::env::var_os("DATABASE_URL").is_some() {
        warn!("DATABASE_URL is ignored; to use PostgreSQL, set FANGKUAI_DATABASE_URL");
    }
    Ok(store)
}

/// Returns a sentence that says what has been moved.
pub async fn move_to_postgres(options: &ServerOptions) -> anyhow::Result<String> {
    let data = folders::data(options)?;
    ensure!(data.join(SQLITE_FILE).is_file(), "{data:?} has no {SQLITE_FILE}; --data says where it is");
    let target =
        Store::postgres(options.database().unwrap_or_default()).await.context("cannot open PostgreSQL")?;
    let source = Store::sqlite(&data).await.context("cannot open SQLite")?;
    let copied = source.copy_to(&target).await;
    tokio::join!(source.close(), target.close());
    let (players, matches) = copied?;
    Ok(format!("Copied {players} players and {matches} matches to {}", target.description()))
}
