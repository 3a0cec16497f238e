//! What the listener makes of a track.

use std::time::SystemTime;

use segue_domain::{Signal, SignalKind, TrackId};
use serde::Deserialize;
use specta::Type;

use crate::{Result, Segue};

/// The signals that a listener can give in so many words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Rating {
    Like,
    /// Also adds the track to the default collection.
    Save,
    Dislike,
    Skip,
    Later,
    Clear,
}

impl From<Rating> for SignalKind {
    fn from(rating: Rating) -> Self {
        match rating {
            Rating::Like => Self::Like,
            Rating::Save => Self::Save,
            Rating::Dislike => Self::Dislike,
            Rating::Skip => Self::Skip,
            Rating::Later => Self::Later,
            Rating::Clear => Self::Clear,
        }
    }
}

impl Segue {
    pub async fn rate(&self, tracks: &[TrackId], rating: Rating) -> Result<()> {
        self.log(tracks, rating.into()).await?;
        self.heed_rating(tracks, rating.into());
        Ok(())
    }

    /// Appends to the current profile's log.
    pub(crate) async fn log(&self, tracks: &[TrackId], kind: SignalKind) -> Result<()> {
        let at = SystemTime::now().into();
        let signals: Vec<_> = tracks.iter().map(|&track| Signal { track, kind, at }).collect();
        Ok(self.library().record(self.profile(), &signals).await?)
    }
}
