//! Playlists and listening history, to and from other players.

mod finder;
mod history;
mod playlist;

use std::{
    io,
    path::{Path, PathBuf},
};

use segue_library::Library;
use segue_media::{Encoding, Unreadable};

pub use self::{
    history::{HistoryImport, export_history, import_history},
    playlist::{PlaylistImport, export_playlist, files_of_playlist, import_playlist, is_playlist},
};
use crate::scan::encoding_for;

#[derive(Debug, thiserror::Error)]
pub enum ExchangeError {
    #[error("cannot import {}: {why}", .path.display())]
    Unreadable { path: PathBuf, why: Unreadable },
    /// The request itself has to change; the text says how.
    #[error("{0}")]
    Refused(String),
    #[error(transparent)]
    Library(#[from] segue_library::Error),
}

type Result<T, E = ExchangeError> = std::result::Result<T, E>;

/// Reads a list in the encoding that is `named`, else its folder's, else the detected one. Also
/// returns the folder that its relative paths start from.
async fn read<T: Send + 'static>(
    library: &Library,
    path: &Path,
    named: Option<&str>,
    parse: fn(&Path, Option<Encoding>) -> Result<T, Unreadable>,
) -> Result<(T, PathBuf)> {
    let (named, encodings) = (named.map(encoding_named).transpose()?, library.encodings().await?);
    let file = path.to_owned();
    let parsed = tokio::task::spawn_blocking(move || {
        let file = std::path::absolute(file)?;
        let folder = dunce::canonicalize(file.parent().unwrap_or(&file))?;
        Ok((parse(&file, named.or_else(|| encoding_for(&folder, &encodings)))?, folder))
    });
    let parsed = parsed.await.unwrap_or_else(|failure| Err(io::Error::other(failure).into()));
    parsed.map_err(|why| ExchangeError::Unreadable { path: path.to_owned(), why })
}

pub fn encoding_named(name: &str) -> Result<Encoding> {
    Encoding::named(name).ok_or_else(|| {
        ExchangeError::Refused(format!(
            "\"{name}\" is not an encoding; try gbk, big5, shift_jis, euc-kr or windows-1251"
        ))
    })
}
