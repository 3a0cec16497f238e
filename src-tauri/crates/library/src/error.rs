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
    #[error("the library's database is damaged ({detail}); restore a backup with `segue restore`")]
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
        move |cause| match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::Inaccessible { path: path.to_owned(), cause },
        }
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        const BUSY: i32 = 5;
        const CORRUPT: i32 = 11;
        const FULL: i32 = 13;
        const NOT_A_DATABASE: i32 = 26;
        const CANNOT_GROW_WAL_INDEX: i32 = 4874;

        let Some(failure) = error.as_database_error() else {
            return match error {
                sqlx::Error::PoolTimedOut => Self::Busy,
                other => Self::Database(other),
            };
        };
        let code: i32 = failure.code().and_then(|code| code.parse().ok()).unwrap_or_default();
        // The low byte is SQLite's primary code; the rest refines it.
        match (code & 0xff, code) {
            (BUSY, _) => Self::Busy,
            (FULL, _) | (_, CANNOT_GROW_WAL_INDEX) => Self::DiskFull,
            (CORRUPT | NOT_A_DATABASE, _) => Self::Damaged { detail: failure.message().to_owned() },
            _ => Self::Database(error),
        }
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
