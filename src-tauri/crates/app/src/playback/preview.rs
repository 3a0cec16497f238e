//! Staged and streamed music in the ordinary player. It leaves the queue once it has been heard, and
//! says nothing of the listener's taste.

use std::path::PathBuf;

use segue_domain::{QueueItem, Source, Span, StagedId, StagedState};
use segue_ingest::Staging;
use segue_media::audio::estimate_loudness;
use segue_player::levelling_gain_db;

use super::{
    EntryId, Levelling, Queued,
    items::{self, Music},
};
use crate::{Error, ErrorCode, Result, Segue};

impl Segue {
    /// Plays it now. The queue goes on afterwards.
    pub fn preview(&self, staged: StagedId) {
        let queued = Queued::from(Music::Preview { staged });
        if let Some(&entry) = self.player().insert_next(vec![queued]).first() {
            self.player().interrupt_with(entry);
        }
    }

    pub async fn staged_waveform(&self, id: StagedId) -> Result<Vec<f32>> {
        super::controls::waveform(audio(&self.stager(), id).await?, Span::default()).await
    }

    pub(super) async fn end_preview(&self, entry: EntryId, id: StagedId) {
        self.player().remove(&[entry]);
        let is_stream =
            self.library().staged(id).await.is_ok_and(|item| item.state == StagedState::Streaming);
        if is_stream && let Err(error) = self.stager().reject(&[id]).await {
            tracing::warn!(%error, "cannot drop a stream's buffer");
        }
    }
}

pub(super) async fn audio(staging: &Staging, id: StagedId) -> Result<PathBuf> {
    let item = staging.library.staged(id).await?;
    match item.track {
        Some(track) => Ok(items::playable(&staging.library, track).await?.path),
        None => staging
            .audio(&item)
            .ok_or_else(|| Error::new(ErrorCode::NotFound, "it has not arrived yet")),
    }
}

/// Reads the file, for its loudness.
pub(super) fn item(path: PathBuf, levelling: Levelling) -> QueueItem {
    let span = Span::default();
    let loudness =
        (levelling != Levelling::Off).then(|| estimate_loudness(&path, span).ok()?).flatten();
    QueueItem {
        source: Source::Staged { path },
        span,
        gain_db: loudness.map_or(0.0, levelling_gain_db),
        crossfade_s: None,
    }
}
