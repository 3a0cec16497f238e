//! A journey as a file: a playlist, one mix, or the picture that the window drew.

use std::{fs::File, path::Path};

use segue_domain::{Itinerary, JourneyId};
use segue_player::{Mix, MixError};

use super::queued;
use crate::{Error, ErrorCode, ExportKind, Result, Segue, export};

/// Of an export's time: measuring loudness decodes every track, as mixing does again.
const MEASURING: f32 = 0.4;

impl Segue {
    /// What would be written at `path`, so that a wrong one is refused before any work.
    pub async fn check_journey_export(&self, path: &Path) -> Result<ExportKind> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let format = match extension.to_str() {
            Some("m3u8") => ExportKind::Playlist,
            Some("wav") => ExportKind::Mix,
            _ => {
                let path = path.display();
                return Err(Error::invalid(format!("{path} must end in .m3u8 or .wav")));
            }
        };
        self.check_export(format, path).await?;
        Ok(format)
    }

    /// The extension says which format. `progress` is given each new hundredth of a mix.
    pub async fn export_journey(
        &self,
        id: JourneyId,
        path: &Path,
        progress: impl Fn(f32) + Send + Sync + 'static,
    ) -> Result<()> {
        let itinerary = self.itinerary_to_export(id).await?;
        let steps: Vec<_> = queued(&itinerary).collect();
        if self.check_journey_export(path).await? == ExportKind::Playlist {
            let tracks: Vec<_> = steps.iter().filter_map(|step| step.track()).collect();
            return self.export_playlist(&itinerary.title, &tracks, path).await;
        }
        Mix::check_length(itinerary.duration_s())?;
        let mut items = Vec::new();
        for (done, step) in steps.iter().enumerate() {
            progress(MEASURING * done as f32 / steps.len() as f32);
            items.extend(self.queue_items(&[*step]).await?);
        }
        let stop = self.0.closing.child_token();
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
        let fill = move |file: &mut File| Ok(Mix::new(items)?.write_wav(file, report)?);
        export::write(self.data_dir(), ExportKind::Mix, path, fill).await
    }

    /// Leaves out disliked tracks. A rest is over too soon to shape a file.
    async fn itinerary_to_export(&self, id: JourneyId) -> Result<Itinerary> {
        let journey = self.journey(id).await?;
        let is_disliked =
            |id| journey.tracks().any(|step| step.track.id == id && step.track.disliked);
        Ok(self.itinerary(id).await?.without(is_disliked))
    }

    pub async fn save_journey_card(&self, path: &Path, png: &[u8]) -> Result<()> {
        let is_named_so = path.extension().is_some_and(|end| end.eq_ignore_ascii_case("png"));
        if !is_named_so || !png.starts_with(b"\x89PNG") {
            return Err(Error::invalid("a card is a PNG picture, and its name must end in .png"));
        }
        self.export(ExportKind::Card, path, png.into()).await
    }
}

impl From<MixError> for Error {
    fn from(error: MixError) -> Self {
        let code = match error {
            MixError::Unplayable { .. } | MixError::Write(_) => ErrorCode::Inaccessible,
            MixError::TooLong | MixError::Cancelled => ErrorCode::Invalid,
        };
        Self::new(code, error)
    }
}
