//! Adding music, and keeping up with the disk.

use std::{path::PathBuf, time::Duration};

use segue_domain::TrackId;
use segue_ingest::{
    FolderWatch, Scan, ScanError, ScanReport,
    exchange::{self, PlaylistImport},
};
use segue_library::Problem;
use serde::Serialize;

use crate::{Error, ErrorCode, Event, Result, Segue};

/// A full disk or a busy library will not have cleared a moment later.
const AFTER_A_FAILURE: Duration = Duration::from_secs(10);

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct ImportReport {
    #[serde(flatten)]
    pub scan: ScanReport,
    pub playlists: Vec<PlaylistImport>,
}

impl Segue {
    /// Catalogues files and folders. A playlist brings the files that it names, and becomes a
    /// collection. Nothing is analysed yet.
    pub async fn import(&self, paths: &[PathBuf]) -> Result<ImportReport> {
        let (scan, playlists) = self.prepare_import(paths).await?;
        self.finish_import(scan, &playlists).await
    }

    /// [`Self::import`] in the background. Returns once the paths are known to be there.
    pub async fn add_music(&self, paths: Vec<PathBuf>) -> Result<()> {
        let (scan, playlists) = self.prepare_import(&paths).await?;
        let segue = self.clone();
        self.spawn(async move {
            match segue.finish_import(scan, &playlists).await {
                Ok(ImportReport { scan, playlists }) => segue.announce(Event::Imported {
                    added: scan.added,
                    skipped: scan.skipped.len() as u32,
                    playlists,
                }),
                Err(error) => tracing::warn!(%error, "an import failed"),
            }
        });
        Ok(())
    }

    /// What the system handed over: folders and playlists are added, and files are played too.
    pub async fn open_paths(&self, paths: Vec<PathBuf>) -> Result<()> {
        let (files, others): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| path.is_file() && !exchange::is_playlist(path));
        if !others.is_empty() {
            self.add_music(others).await?;
        }
        let mut tracks = Vec::new();
        if !files.is_empty() {
            self.import(&files).await?;
        }
        for file in files {
            tracks.extend(self.tracks_named(file.as_os_str()).await?);
        }
        self.play(tracks, 0).await
    }

    /// Scans every folder again, and every file that was added on its own.
    pub async fn rescan(&self) -> Result<ScanReport> {
        self.run_scan(Scan::of_everything(self.library()).await?).await
    }

    /// Notices folders that have gone or come back, for a process too brief to watch them.
    pub async fn check_folders(&self) -> Result<()> {
        Ok(segue_ingest::check_roots(self.library(), self.library().roots().await?).await?)
    }

    /// Files that were skipped, and tracks that could not be analysed.
    pub async fn problems(&self) -> Result<Vec<Problem>> {
        Ok(self.library().problems().await?)
    }

    /// A JPEG that fits a square of `side` pixels, if the track has a cover.
    pub async fn cover(&self, track: TrackId, side: u32) -> Result<Option<Vec<u8>>> {
        Ok(segue_ingest::cover(self.library(), track, side).await?)
    }

    pub(crate) async fn watch_folders(&self) {
        let mut watch = FolderWatch::new(self.library().clone());
        loop {
            let minutes = u64::from(self.settings().library.rescan_minutes);
            let outcome = match watch.tick(Duration::from_secs(60 * minutes)).await {
                Ok(Some(scan)) => self.run_scan(scan).await.map(drop),
                other => other.map(drop).map_err(Error::from),
            };
            if let Err(error) = outcome {
                tracing::warn!(%error, "a rescan failed");
                tokio::time::sleep(AFTER_A_FAILURE).await;
            }
        }
    }

    pub(crate) async fn run_scan(&self, scan: Scan) -> Result<ScanReport> {
        Ok(scan.run(self.profile()).await?)
    }

    async fn prepare_import(&self, paths: &[PathBuf]) -> Result<(Scan, Vec<PathBuf>)> {
        let (playlists, mut music): (Vec<_>, Vec<_>) =
            paths.iter().cloned().partition(|path| exchange::is_playlist(path));
        for playlist in &playlists {
            music.extend(exchange::files_of_playlist(self.library(), playlist).await?);
        }
        Ok((Scan::adding(self.library(), &music).await?, playlists))
    }

    async fn finish_import(&self, scan: Scan, playlists: &[PathBuf]) -> Result<ImportReport> {
        let mut report = ImportReport { scan: self.run_scan(scan).await?, playlists: Vec::new() };
        for playlist in playlists {
            report.playlists.push(self.import_playlist(playlist, None).await?);
        }
        Ok(report)
    }
}

impl From<ScanError> for Error {
    fn from(error: ScanError) -> Self {
        match error {
            ScanError::Library(error) => error.into(),
            ScanError::Unreachable { .. } => Self::new(ErrorCode::Inaccessible, error),
        }
    }
}
