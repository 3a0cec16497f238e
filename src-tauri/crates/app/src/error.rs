//! The one error that front ends see: a code to switch on, and a message with cause and remedy.

use serde::{Deserialize, Serialize};
use specta::Type;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Type, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub code: ErrorCode,
    pub message: String,
}

/// Named by what the listener can do about it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum ErrorCode {
    /// The request itself has to change.
    Invalid,
    NotFound,
    /// A path cannot be read or written.
    Inaccessible,
    DiskFull,
    /// Trying again later will do.
    Busy,
    /// The library needs restoring from a backup.
    Damaged,
    NeedsNewerSegue,
    /// The runtime or a model is missing.
    NeedsSetup,
    /// There is nothing to play through.
    NoOutput,
    /// The chat model's settings or its server need attention.
    ChatFailed,
    /// An online source, or the way to it, is at fault.
    OnlineFailed,
    /// Neo4j, or the way to it, needs attention.
    GraphFailed,
    /// A fault in Segue.
    Internal,
}

impl Error {
    pub fn new(code: ErrorCode, message: impl ToString) -> Self {
        Self { code, message: message.to_string() }
    }

    pub fn invalid(message: impl ToString) -> Self {
        Self::new(ErrorCode::Invalid, message)
    }

    /// The message, unless it quotes a service that may have repeated the listener's words.
    pub(crate) fn for_log(&self) -> &str {
        match self.code {
            ErrorCode::ChatFailed => "the chat model or the embedding service failed",
            _ => &self.message,
        }
    }

    /// For `map_err` on work with the file or folder at `path`.
    pub fn at(path: &std::path::Path) -> impl FnOnce(std::io::Error) -> Self + '_ {
        move |cause| {
            let code = match cause.kind() {
                std::io::ErrorKind::StorageFull => ErrorCode::DiskFull,
                _ => ErrorCode::Inaccessible,
            };
            Self::new(code, format!("cannot use {}: {cause}", path.display()))
        }
    }
}

impl From<segue_library::Error> for Error {
    fn from(error: segue_library::Error) -> Self {
        use segue_library::Error as Library;
        let code = match error {
            Library::NeedsNewerSegue { .. } => ErrorCode::NeedsNewerSegue,
            Library::DiskFull => ErrorCode::DiskFull,
            Library::Busy => ErrorCode::Busy,
            Library::Damaged { .. } => ErrorCode::Damaged,
            Library::NotABackup { .. } | Library::Refused(_) => ErrorCode::Invalid,
            Library::Inaccessible { .. } => ErrorCode::Inaccessible,
            Library::NotFound { .. } => ErrorCode::NotFound,
            Library::Database(_) => ErrorCode::Internal,
        };
        Self::new(code, error)
    }
}

/// The failure is worded as the library's.
impl From<segue_sqlite::Error> for Error {
    fn from(error: segue_sqlite::Error) -> Self {
        match error {
            segue_sqlite::Error::InUse { .. } => Self::new(ErrorCode::Busy, error),
            other => segue_library::Error::from(other).into(),
        }
    }
}

impl From<tokio::task::JoinError> for Error {
    fn from(error: tokio::task::JoinError) -> Self {
        Self::new(ErrorCode::Internal, error)
    }
}
