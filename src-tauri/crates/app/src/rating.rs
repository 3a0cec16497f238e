//! What the listener makes of a track.

use std::time::SystemTime;

use segue_domain::{Rating, Signal, SignalKind, TrackId};

use crate::{Result, Segue, Undo, undo::Step};

impl Segue {
    /// A track that is disliked or put to rest stops playing, and leaves the queue.
    pub async fn rate(&self, tracks: &[TrackId], rating: Rating) -> Result<Undo> {
        let _queue = self.hold_queue().await;
        let reversal = match rating {
            Rating::Clear => self.library().clear_opinions(self.profile(), tracks).await?,
            _ => self.library().rate(self.profile(), tracks, rating.into()).await?,
        };
        let removal = self.heed_rating(tracks, rating.into()).await?;
        Ok(Step::Rating(reversal, removal).into())
    }

    /// Appends to the current profile's log.
    pub(crate) async fn log(&self, tracks: &[TrackId], kind: SignalKind) -> Result<()> {
        let at = SystemTime::now().into();
        let signals: Vec<_> = tracks.iter().map(|&track| Signal { track, kind, at }).collect();
        Ok(self.library().record(self.profile(), &signals).await?)
    }
}
