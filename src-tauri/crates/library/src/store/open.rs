//! Opening a data folder, and bringing its schema up to date.

use std::{fs, path::Path, time::Duration};

use sqlx::{
    ConnectOptions, Connection, SqliteConnection,
    migrate::Migrator,
    sqlite::{SqliteConnectOptions, SqlitePoolOptions, SqliteSynchronous},
};
use tokio::sync::watch;

use super::{Library, backup, columns::now, database_in, locks};
use crate::{Error, Result};

pub(crate) static SCHEMA: Migrator = sqlx::migrate!();

/// Longer than any one transaction, a restore included.
const PATIENCE: Duration = Duration::from_secs(120);
const READERS: u32 = 4;

impl Library {
    /// Opens the data folder, making it if need be.
    pub async fn open(dir: &Path) -> Result<Self> {
        Self::open_with(dir, &SCHEMA).await
    }

    pub(crate) async fn open_with(dir: &Path, schema: &Migrator) -> Result<Self> {
        let dir = std::path::absolute(dir).map_err(Error::at(dir))?;
        fs::create_dir_all(&dir).map_err(Error::at(&dir))?;
        let database = database_in(&dir);

        // SQLite does not wait for its turn to switch to WAL, nor sqlx for its turn to migrate.
        let _turn = locks::wait_for(&dir, "open").await?;
        let mut first = options(&database).create_if_missing(true).connect().await?;
        let prepared = prepare(&mut first, &dir, schema).await;
        first.close().await?;
        prepared?;

        let pool = || SqlitePoolOptions::new().acquire_timeout(PATIENCE).test_before_acquire(false);
        let writer = pool().max_connections(1).after_release(|connection, _| {
            // On a full disk SQLite rolls back by itself. sqlx's own rollback then fails, and it
            // believes for ever that a transaction is open: such a connection has to go.
            Box::pin(async {
                connection.ping().await?;
                Ok(!connection.is_in_transaction())
            })
        });
        let writing =
            options(&database).pragma("cache_size", "-16000").pragma("temp_store", "MEMORY");
        // What is forgotten is overwritten, and not just unlinked.
        let writing = writing.pragma("secure_delete", "ON");
        Ok(Self {
            writer: writer.connect_lazy_with(writing),
            readers: pool().max_connections(READERS).connect_lazy_with(options(&database)),
            dir: dir.into(),
            index: Default::default(),
            holder: Default::default(),
            written: watch::Sender::new(()),
        })
    }
}

pub(crate) fn options(database: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(database)
        .busy_timeout(PATIENCE)
        .synchronous(SqliteSynchronous::Normal)
        .pragma("journal_size_limit", "33554432")
        .row_buffer_size(512)
        .disable_statement_logging()
}

async fn prepare(connection: &mut SqliteConnection, dir: &Path, schema: &Migrator) -> Result<()> {
    let version = version_of(connection).await?;
    if version > latest(schema) {
        return Err(Error::NeedsNewerSegue { path: database_in(dir) });
    }
    if version > 0 && version < latest(schema) {
        let name = format!("before-migration-{}-{}.db", version + 1, now().0);
        backup::copy(connection, &backup::kept_in(dir, &name)?).await?;
    }
    // The page size holds only for a new database. Embeddings waste less of a large page.
    sqlx::raw_sql("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL")
        .execute(&mut *connection)
        .await?;
    Ok(schema.run_direct(None, connection, false).await?)
}

pub(super) fn latest(schema: &Migrator) -> i64 {
    schema.iter().map(|migration| migration.version).max().unwrap_or_default()
}

/// The last migration that was applied; 0 in a new database.
pub(super) async fn version_of(connection: &mut SqliteConnection) -> Result<i64> {
    let migrated = "SELECT count(*) FROM sqlite_schema WHERE name = '_sqlx_migrations'";
    if !sqlx::query_scalar::<_, bool>(migrated).fetch_one(&mut *connection).await? {
        return Ok(0);
    }
    let version = "SELECT coalesce(max(version), 0) FROM _sqlx_migrations";
    Ok(sqlx::query_scalar(version).fetch_one(connection).await?)
}
