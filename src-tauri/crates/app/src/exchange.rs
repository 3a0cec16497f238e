//! Playlists and listening history, to and from other players.

use std::path::Path;

use segue_domain::TrackId;
use segue_ingest::exchange::{self, ExchangeError, HistoryImport, PlaylistImport};
use segue_media::Unreadable;

use crate::{Error, ErrorCode, ExportKind, Result, Segue};

impl Segue {
    /// Makes a collection of an M3U or M3U8 file. `encoding` overrules the detected one.
    pub async fn import_playlist(
        &self,
        path: &Path,
        encoding: Option<&str>,
    ) -> Result<PlaylistImport> {
        Ok(exchange::import_playlist(self.library(), self.profile(), path, encoding).await?)
    }

    /// Writes an M3U8 file.
    pub async fn export_playlist(&self, name: &str, tracks: &[TrackId], to: &Path) -> Result<()> {
        let text = exchange::export_playlist(self.library(), self.profile(), name, tracks).await?;
        self.export(ExportKind::Playlist, to, text.into()).await
    }

    /// Takes ratings and play counts from an iTunes library XML or a CSV table.
    pub async fn import_history(
        &self,
        path: &Path,
        encoding: Option<&str>,
    ) -> Result<HistoryImport> {
        Ok(exchange::import_history(self.library(), self.profile(), path, encoding).await?)
    }

    /// Writes ratings and play counts as CSV. Returns the number of tracks.
    pub async fn export_history(&self, to: &Path) -> Result<u32> {
        let rows = exchange::export_history(self.library(), self.profile()).await?;
        let table = segue_media::history::render(&rows).map_err(Error::at(to))?;
        self.export(ExportKind::History, to, table).await?;
        Ok(rows.len() as u32)
    }
}

impl From<ExchangeError> for Error {
    fn from(error: ExchangeError) -> Self {
        match error {
            ExchangeError::Library(error) => error.into(),
            ExchangeError::Unreadable { why: Unreadable::Io(_), .. } => {
                Self::new(ErrorCode::Inaccessible, error)
            }
            ExchangeError::Unreadable { .. } | ExchangeError::Refused(_) => Self::invalid(error),
        }
    }
}
