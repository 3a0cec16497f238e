//! SQLite's failures, split by what the listener can do about them.

use std::{
    io,
    path::{Path, PathBuf},
};

use libsqlite3_sys as ffi;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the disk is full; free some space and try again")]
    DiskFull,
    #[error("another Segue process is keeping the database busy; try again when it has finished")]
    Busy,
    #[error(
        "{} is too damaged to be replaced while Segue has it open; quit Segue's window and servers, \
         then restore again (nothing was changed)",
        .path.display()
    )]
    InUse { path: PathBuf },
    #[error("{detail}")]
    Damaged { detail: String },
    #[error("cannot use {}: {cause}; check the path and its permissions", .path.display())]
    Inaccessible { path: PathBuf, cause: io::Error },
    #[error("{0}")]
    Database(sqlx::Error),
}

impl Error {
    /// For `map_err` on work with the file or folder at `path`.
    pub fn at(path: &Path) -> impl FnOnce(io::Error) -> Self + '_ {
        move |cause| match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::Inaccessible { path: path.to_owned(), cause },
        }
    }

    /// The failure that SQLite's result code stands for, if it has a remedy of its own.
    pub(crate) fn of_code(code: i32, message: &str) -> Option<Self> {
        // The low byte is the primary code; the rest refines it.
        match (code & 0xff, code) {
            (ffi::SQLITE_BUSY, _) => Some(Self::Busy),
            (ffi::SQLITE_FULL, _) | (_, ffi::SQLITE_IOERR_SHMSIZE) => Some(Self::DiskFull),
            (ffi::SQLITE_CORRUPT | ffi::SQLITE_NOTADB, _) => {
                Some(Self::Damaged { detail: message.to_owned() })
            }
            _ => None,
        }
    }

    /// Whether SQLite lacks the right to write, which even reading a database in WAL mode needs.
    pub(crate) fn is_read_only(&self) -> bool {
        let Self::Database(error) = self else { return false };
        matches!(code_of(error) & 0xff, ffi::SQLITE_READONLY | ffi::SQLITE_CANTOPEN)
    }
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        let known = match &error {
            sqlx::Error::PoolTimedOut => Some(Self::Busy),
            sqlx::Error::Database(failure) => Self::of_code(code_of(&error), failure.message()),
            _ => None,
        };
        known.unwrap_or(Self::Database(error))
    }
}

fn code_of(error: &sqlx::Error) -> i32 {
    let code = error.as_database_error().and_then(|failure| failure.code());
    code.and_then(|code| code.parse().ok()).unwrap_or_default()
}
