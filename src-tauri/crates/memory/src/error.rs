pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Names what has to change.
    #[error("{0}")]
    Refused(String),
    #[error("there is no memory with the id \"{0}\"")]
    NotFound(String),
    /// The encoder or the chat model failed.
    #[error("{0}")]
    Mind(String),
    /// The owner of the space could not store its own record of a change.
    #[error("{0}")]
    Owner(String),
    #[error("this memory was written by a newer Segue; update to open it")]
    NeedsNewerSegue,
    #[error(
        "the memory database is damaged ({0}); restore a backup with `segue restore` \
         (`segue backups` lists those that Segue has kept)"
    )]
    Damaged(String),
    #[error("the memory database cannot be used: {0}")]
    Database(segue_sqlite::Error),
}

impl From<segue_sqlite::Error> for Error {
    fn from(error: segue_sqlite::Error) -> Self {
        match error {
            segue_sqlite::Error::Damaged { detail } => Self::Damaged(detail),
            other => Self::Database(other),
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
        match error {
            sqlx::migrate::MigrateError::VersionMissing(_) => Self::NeedsNewerSegue,
            sqlx::migrate::MigrateError::Execute(cause) => cause.into(),
            other => sqlx::Error::from(other).into(),
        }
    }
}

pub(crate) fn refuse<T>(why: impl ToString) -> Result<T> {
    Err(Error::Refused(why.to_string()))
}

/// Text that is neither blank nor longer than `most` characters.
pub(crate) fn check_text(what: &str, text: &str, most: usize) -> Result<()> {
    match text {
        _ if text.trim().is_empty() => refuse(format!("{what} is empty")),
        _ if text.chars().nth(most).is_some() => {
            refuse(format!("{what} can have at most {most} characters"))
        }
        _ => Ok(()),
    }
}
