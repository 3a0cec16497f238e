//! What can go wrong, split by what the listener can do about it.

use std::{
    io,
    path::{Path, PathBuf},
};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} was written by a newer Segue, and was left untouched; update Segue", .path.display())]
    NeedsNewerSegue { path: PathBuf },
    #[error("the disk is full; free some space and try again (the library is intact)")]
    DiskFull,
    #[error("another Segue process is keeping the library busy; try again when it has finished")]
    Busy,
    #[error(
        "the library's database is damaged ({detail}); restore a backup with `segue restore` \
         (`segue backups` lists those that Segue has kept)"
    )]
    Damaged { detail: String },
    #[error("{} is not a sound Segue backup ({detail}); choose another file", .path.display())]
    NotABackup { path: PathBuf, detail: String },
    #[error("cannot use {}: {cause}; check the path and its permissions", .path.display())]
    Inaccessible { path: PathBuf, cause: io::Error },
    #[error("there is no {what} with the id {id}")]
    NotFound { what: &'static str, id: u32 },
    /// The request itself has to change; the text says how.
    #[error("{0}")]
    Refused(String),
    #[error("the library's database failed: {0}")]
    Database(sqlx::Error),
}

impl Error {
    pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |cause| segue_sqlite::Error::at(path)(cause).into()
    }
}

impl From<segue_sqlite::Error> for Error {
    fn from(error: segue_sqlite::Error) -> Self {
        use segue_sqlite::Error as Sqlite;
        match error {
            Sqlite::DiskFull => Self::DiskFull,
            Sqlite::Busy => Self::Busy,
            Sqlite::InUse { .. } => Self::Refused(error.to_string()),
            Sqlite::Damaged { detail } => Self::Damaged { detail },
            Sqlite::Inaccessible { path, cause } => Self::Inaccessible { path, cause },
            Sqlite::Database(cause) => Self::Database(cause),
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        segue_sqlite::Error::from(error).into()
    }
}

impl From<sqlx::migrate::MigrateError> for Error {
    fn from(error: sqlx::migrate::MigrateError) -> Self {
        use sqlx::migrate::MigrateError::{Execute, ExecuteMigration};
        match error {
            Execute(cause) | ExecuteMigration(cause, _) => cause.into(),
            other => Self::Database(other.into()),
        }
    }
}
