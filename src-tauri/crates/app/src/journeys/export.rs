//! A journey as a file: a playlist, one mix, or the picture that the window drew.

use std::path::Path;

use segue_domain::JourneyId;
use segue_player::{Mix, MixError};

use super::queued;
use crate::{Error, ErrorCode, Result, Segue};

/// Of an export's time: measuring loudness decodes every track, as mixing does again.
const MEASURING: f32 = 0.4;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ExportFormat {
    Playlist,
    Mix,
}

impl Segue {
    /// What would be written at `path`, so that a wrong one is refused before any work.
    pub async fn check_journey_export(&self, path: &Path) -> Result<ExportFormat> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match extension.to_str() {
            Some("m3u8") => ExportFormat::Playlist,
            Some("wav") => ExportFormat::Mix,
            _ => {
                let path = path.display();
                return Err(Error::invalid(format!("{path} must end in .m3u8 or .wav")));
            }
        };
        let path = std::path::absolute(path).map_err(Error::at(path))?;
        let folder = path.parent().unwrap_or(&path);
        tokio::fs::read_dir(folder).await.map(drop).map_err(Error::at(folder))?;
        if format == ExportFormat::Mix && !self.tracks_named(path.as_os_str()).await?.is_empty() {
            let path = path.display();
            return Err(Error::invalid(format!("{path} is in your library; choose another name")));
        }
        Ok(format)
    }

    /// The extension says which format. `progress` is given each new hundredth of a mix.
    pub async fn export_journey(
        &self,
        id: JourneyId,
        path: &Path,
        progress: impl Fn(f32) + Send + Sync + 'static,
    ) -> Result<()> {
        let itinerary = self.itinerary(id).await?;
        let steps: Vec<_> = queued(&itinerary).collect();
        if self.check_journey_export(path).await? == ExportFormat::Playlist {
            let tracks: Vec<_> = steps.iter().filter_map(|step| step.track()).collect();
            return self.export_playlist(&itinerary.title, &tracks, path).await;
        }
        Mix::check_length(itinerary.duration_s())?;
        let mut items = Vec::new();
        for (done, step) in steps.iter().enumerate() {
            progress(MEASURING * done as f32 / steps.len() as f32);
            items.extend(self.queue_items(&[*step]).await?);
        }
        let (path, stop) = (path.to_owned(), self.0.closing.child_token());
        // Dropping this future, as Ctrl-C does, ends the mixing and removes its partial file.
        let _stops = stop.clone().drop_guard();
        let mut told = 0.0;
        let report = move |share: f32| {
            if share >= told + 0.01 {
                told = share;
                progress(MEASURING + (1.0 - MEASURING) * share);
            }
            !stop.is_cancelled()
        };
        Ok(tokio::task::spawn_blocking(move || Mix::new(items)?.write_wav(&path, report)).await??)
    }

    pub async fn save_journey_card(&self, path: &Path, png: &[u8]) -> Result<()> {
        let is_named_so = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("png"));
        if !is_named_so || !png.starts_with(b"\x89PNG") {
            return Err(Error::invalid("a card is a PNG picture, and its name must end in .png"));
        }
        tokio::fs::write(path, png).await.map_err(Error::at(path))
    }
}

impl From<MixError> for Error {
    fn from(error: MixError) -> Self {
        let code = match error {
            MixError::Unplayable { .. } | MixError::Write { .. } => ErrorCode::Inaccessible,
            MixError::TooLong | MixError::Cancelled => ErrorCode::Invalid,
        };
        Self::new(code, error)
    }
}
