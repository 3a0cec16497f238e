//! Keeps disliked and resting tracks from playing, unless the listener picks one out.

use std::collections::HashSet;

use segue_domain::{SignalKind, TrackId};
use segue_player::Removal;
use tokio::sync::MutexGuard;

use super::{Listening, Queued};
use crate::{Result, Segue};

impl Segue {
    /// Those of a list that should play. `picked` is the place of one that the listener chose.
    /// Returns where that one now is, too.
    pub async fn welcome_among(
        &self,
        tracks: Vec<TrackId>,
        picked: Option<usize>,
    ) -> Result<(Vec<TrackId>, Option<usize>)> {
        Ok(welcome(tracks, picked, &self.unwelcome().await?))
    }

    /// The current profile's disliked and resting tracks.
    pub(crate) async fn unwelcome(&self) -> Result<HashSet<TrackId>> {
        let now = std::time::SystemTime::now().into();
        Ok(self.library().unwelcome(self.profile(), now).await?)
    }

    /// Marks the unwelcome among entries that are about to be queued all the same.
    pub(super) async fn excuse(&self, entries: &mut [Queued]) -> Result<()> {
        let unwelcome = self.unwelcome().await?;
        for entry in entries {
            entry.despite_verdict = entry.track().is_some_and(|track| unwelcome.contains(&track));
        }
        Ok(())
    }

    /// Held from a rating until the queue agrees with it, so that its undo knows all that went.
    pub(crate) async fn hold_queue(&self) -> MutexGuard<'_, ()> {
        self.0.playback.heeding.lock().await
    }

    /// Brings the queue in line with verdicts that came from anywhere: another process, or a tool.
    pub(crate) async fn heed_verdicts(&self) -> Result<()> {
        if self.player().status().current.is_some() {
            let _queue = self.hold_queue().await;
            self.withdraw_unwelcome(&[]).await?;
        }
        Ok(())
    }

    /// Call it while [`Self::hold_queue`] is held.
    pub(crate) async fn heed_rating(
        &self,
        tracks: &[TrackId],
        kind: SignalKind,
    ) -> Result<Option<Removal<Queued>>> {
        for &track in tracks {
            self.tell(Listening::Rated { track, kind });
        }
        match kind {
            SignalKind::Dislike | SignalKind::Later => self.withdraw_unwelcome(tracks).await,
            _ => Ok(None),
        }
    }

    /// Takes tracks out of the queue, for a verdict that another process gave.
    pub(super) fn unqueue(&self, tracks: &[TrackId]) {
        let mut entries = self.queue();
        entries.retain(|entry| entry.track.is_some_and(|track| tracks.contains(&track)));
        if !entries.is_empty() {
            self.player().withdraw(&Vec::from_iter(entries.iter().map(|entry| entry.id)));
        }
    }

    /// An entry that was queued despite its verdict stays, unless its track was `rated` just now.
    async fn withdraw_unwelcome(&self, rated: &[TrackId]) -> Result<Option<Removal<Queued>>> {
        let unwelcome = self.unwelcome().await?;
        let rated: HashSet<_> = rated.iter().collect();
        let has_to_go = |entry: &Queued| {
            entry.track().is_some_and(|track| {
                rated.contains(&track) || (unwelcome.contains(&track) && !entry.despite_verdict)
            })
        };
        let entries: Vec<_> = self.player().with_queue(|queue| {
            let going = queue.entries().iter().filter(|entry| has_to_go(&entry.item));
            going.map(|entry| entry.id).collect()
        });
        Ok((!entries.is_empty()).then(|| self.player().withdraw(&entries)))
    }
}

/// A list of nothing but unwelcome tracks can only have been chosen on purpose, and stays whole.
fn welcome(
    tracks: Vec<TrackId>,
    picked: Option<usize>,
    unwelcome: &HashSet<TrackId>,
) -> (Vec<TrackId>, Option<usize>) {
    if tracks.iter().all(|track| unwelcome.contains(track)) {
        return (tracks, picked);
    }
    let mut kept: Vec<_> = tracks.into_iter().enumerate().collect();
    kept.retain(|(place, track)| Some(*place) == picked || !unwelcome.contains(track));
    let picked = kept.iter().position(|(place, _)| Some(*place) == picked);
    (kept.into_iter().map(|(_, track)| track).collect(), picked)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_plays_without_the_unwelcome_unless_they_were_picked() {
        let ids = |ids: &[u32]| Vec::from_iter(ids.iter().copied().map(TrackId));
        let unwelcome = HashSet::from([TrackId(1), TrackId(3)]);
        let cases: [(&[u32], _, &[u32], _); 4] = [
            (&[1, 2, 3, 4], None, &[2, 4], None),
            (&[1, 2, 3, 4], Some(3), &[2, 4], Some(1)),
            (&[1, 2, 3, 4], Some(2), &[2, 3, 4], Some(1)),
            (&[3, 1], None, &[3, 1], None),
        ];
        for (list, picked, plays, starts) in cases {
            assert_eq!(welcome(ids(list), picked, &unwelcome), (ids(plays), starts));
        }
    }
}
