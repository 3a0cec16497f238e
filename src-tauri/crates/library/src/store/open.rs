//! Opening a data folder, and bringing its schema up to date.

use std::{fs, path::Path, time::Duration};

use segue_sqlite::{DatabaseFile, latest_version, options};
use sqlx::{Connection, SqliteConnection, migrate::Migrator, sqlite::SqlitePoolOptions};
use tokio::sync::watch;

use super::{Library, database_in};
use crate::{Error, Result};

pub(crate) static SCHEMA: Migrator = sqlx::migrate!();

/// Longer than any one transaction, a restore included.
const PATIENCE: Duration = Duration::from_secs(120);
const READERS: u32 = 4;

impl Library {
    /// The database of the data folder `dir`, which may be missing or damaged.
    pub fn database(dir: &Path) -> DatabaseFile {
        // The first release left no mark that it had made a library, but it left these.
        DatabaseFile::at(database_in(dir)).known_by(&["locks/open.lock", "memory.db"])
    }

    /// The version of the schema that opening brings a library to.
    pub fn schema_version() -> i64 {
        latest_version(&SCHEMA)
    }

    /// Opens the data folder, making it if need be. A library that has been lost is not made anew.
    pub async fn open(dir: &Path) -> Result<Self> {
        Self::open_with(dir, &SCHEMA).await
    }

    pub(crate) async fn open_with(dir: &Path, schema: &Migrator) -> Result<Self> {
        let dir = std::path::absolute(dir).map_err(Error::at(dir))?;
        fs::create_dir_all(&dir).map_err(Error::at(&dir))?;
        let database = database_in(&dir);

        let opening = Self::database(&dir).begin_opening().await?;
        let (mut first, version) = opening.connect().await?;
        let migrated = match version > latest_version(schema) {
            true => Err(Error::NeedsNewerSegue { path: database.clone() }),
            false => migrate(&mut first, schema).await,
        };
        first.close().await?;
        migrated?;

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
        Ok(Self {
            writer: writer.connect_lazy_with(writing),
            readers: pool().max_connections(READERS).connect_lazy_with(options(&database)),
            dir: dir.into(),
            in_use: opening.finish()?.into(),
            index: Default::default(),
            holder: Default::default(),
            written: watch::Sender::new(()),
        })
    }
}

async fn migrate(connection: &mut SqliteConnection, schema: &Migrator) -> Result<()> {
    // The page size holds only for a new database. Embeddings waste less of a large page.
    sqlx::raw_sql("PRAGMA page_size = 8192; PRAGMA journal_mode = WAL")
        .execute(&mut *connection)
        .await?;
    Ok(schema.run_direct(None, connection, false).await?)
}
