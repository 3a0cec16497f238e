//! The database itself: connections, transactions, the change log and backups.

mod backup;
mod changes;
pub(crate) mod columns;
mod deleted_row;
pub(crate) mod locks;
pub(crate) mod open;
pub(crate) mod paths;
mod values;
mod writing;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use sqlx::SqlitePool;
use tokio::sync::{Mutex, OnceCell, watch};

use crate::browse::Index;
pub use backup::Header;
pub(crate) use deleted_row::DeletedRow;
pub(crate) use writing::Writing;

/// A handle on one data folder. Clones share their connections.
#[derive(Clone)]
pub struct Library {
    dir: Arc<Path>,
    in_use: Arc<segue_sqlite::InUse>,
    /// One connection, so that this process's writers queue here and not in SQLite's busy loop.
    pub(crate) writer: SqlitePool,
    pub(crate) readers: SqlitePool,
    pub(crate) index: Arc<Mutex<Index>>,
    /// Made when a row first has to name this process.
    pub(crate) holder: Arc<OnceCell<locks::Holder>>,
    written: watch::Sender<()>,
}

impl Library {
    /// The data folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// Waits for work in progress, and folds the write-ahead log into the database.
    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
        self.in_use.end();
    }
}

impl std::fmt::Debug for Library {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Library").field(&self.dir).finish()
    }
}

pub(crate) fn database_in(dir: &Path) -> PathBuf {
    dir.join("library.db")
}
