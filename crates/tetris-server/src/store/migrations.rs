//! Hands the files of `migrations/` to sqlx's migrator. They are compiled in, so the program needs no folder.
//!
//! `sqlx::migrate!` does the same, but its feature makes a first build of the server much slower.

use anyhow::{Context, bail};
use include_dir::{Dir, File, include_dir};
use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{AnyConnection, SqlStr};

/// A migration that has been released must never change, since every database keeps its checksum.
static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/migrations");

pub(super) async fn migrate(connection: &mut AnyConnection) -> anyhow::Result<()> {
    match migrator()?.run(connection).await {
        Err(MigrateError::VersionMissing(_)) => bail!("it has been used by a newer fangkuai-server"),
        migrated => Ok(migrated?),
    }
}

fn migrator() -> anyhow::Result<Migrator> {
    let files =
        FOLDER.files().filter(|file| file.path().extension().is_some_and(|extension| extension == "sql"));
    let migrations = files.map(|file| {
        migration(file)
            .with_context(|| format!("{:?} must be UTF-8, and named VERSION_DESCRIPTION.sql", file.path()))
    });
    Ok(Migrator::with_migrations(migrations.collect::<Result<_, _>>()?))
}

/// Reads a file's name by sqlx's convention.
fn migration(file: &'static File) -> Option<Migration> {
    let (version, description) = file.path().file_stem()?.to_str()?.split_once('_')?;
    let (description, sql) = (description.replace('_', " "), SqlStr::from_static(file.contents_utf8()?));
    Some(Migration::new(version.parse().ok()?, description.into(), MigrationType::Simple, sql, false))
}
