//! Connecting to PostgreSQL. The address's `sslmode` decides about TLS, which is used by default if it is offered.

use anyhow::{Context, ensure};
use sqlx::any::AnyPoolOptions;
use sqlx::postgres::PgConnectOptions;
use sqlx::{AnyConnection, Connection, Executor, query_scalar};
use tokio::time::timeout;

use super::migrations::migrate;
use super::{Store, TIMEOUT};

/// A server that hangs in a transaction would otherwise keep all the others from writing.
const SETTINGS: &str = "SET idle_in_transaction_session_timeout = '10s'";

impl Store {
    pub async fn postgres(url: &str) -> anyhow::Result<Store> {
        let url = url.trim();
        let is_postgres = ["postgres://", "postgresql://"].iter().any(|scheme| url.starts_with(scheme));
        ensure!(is_postgres, "--database must begin with postgres://; for SQLite, give --data a folder");
        let options: PgConnectOptions = url.parse()?;
        let place = match options.get_socket() {
            Some(socket) => socket.display().to_string(),
            None => format!("{}:{}", options.get_host(), options.get_port()),
        };
        let name = format!("{:?} at {place}", options.get_database().unwrap_or(options.get_username()));

        // A pool hides an error behind its retries, so the first connection is made without one.
        sqlx::any::install_default_drivers();
        let connecting = timeout(TIMEOUT, AnyConnection::connect(url)).await;
        let connecting = connecting.ok().with_context(|| format!("{name} does not answer"))?;
        let mut connection = connecting.with_context(|| format!("cannot connect to {name}"))?;
        let has_tls = query_scalar("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()");
        let has_tls = has_tls.fetch_optional(&mut connection).await? == Some(true);
        migrate(&mut connection).await?;
        connection.close().await?;

        let pool = AnyPoolOptions::new().max_connections(8).acquire_timeout(TIMEOUT);
        let pool = pool
            .after_connect(|connection, _| Box::pin(async { connection.execute(SETTINGS).await.map(drop) }));
        let description = format!("PostgreSQL, in {name}, {} TLS", if has_tls { "with" } else { "without" });
        let store = Store { pool: pool.connect_lazy(url)?, sqlite_file: None, description };
        store.probe().await.with_context(|| format!("cannot write to {name}"))?;
        Ok(store)
    }
}
