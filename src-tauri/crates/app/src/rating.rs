//! What the listener makes of a track.

use std::time::SystemTime;

use segue_domain::{Rating, Signal, SignalKind, TrackId};

use crate::{Result, Segue};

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
