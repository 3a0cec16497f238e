//! Knowing how loud a track is by the time it plays.

use std::collections::HashSet;

use segue_domain::{Loudness, TrackId};
use segue_library::{Playable, Scope, TrackQuery};
use segue_media::audio::{estimate_loudness, measure_loudness};
use segue_player::levelling_gain_db;

use super::{Levelling, PlayState, aside};
use crate::{Result, Segue};

/// Two, so that a skip also lands on a measured track.
const TRACKS_AHEAD: usize = 2;

/// A track's own loudness stands in for its album's until all of that has been measured.
pub(super) fn known(playable: &Playable, levelling: Levelling) -> Option<Loudness> {
    match levelling {
        Levelling::Off => None,
        Levelling::Album => playable.album_loudness.or(playable.track_loudness),
        Levelling::Track | Levelling::Auto => playable.track_loudness,
    }
}

/// A track that is played with no warning starts at once on an estimate, which reads the file.
pub(super) fn gain_db(playable: &Playable, levelling: Levelling) -> f32 {
    if levelling == Levelling::Off {
        return 0.0;
    }
    // A file that cannot be read is reported when it is opened to play.
    let estimate = || estimate_loudness(&playable.path, playable.span).ok().flatten();
    known(playable, levelling).or_else(estimate).map_or(0.0, levelling_gain_db)
}

impl Segue {
    /// Measures what is about to play, one track at a time, for as long as it is polled.
    pub(super) async fn measure_ahead(&self) {
        // Silent and unreadable files, which have no loudness to store.
        let mut passed_over = HashSet::new();
        loop {
            self.0.playback.look_ahead.notified().await;
            match self.measure_next(&mut passed_over).await {
                Ok(true) => self.0.playback.look_ahead.notify_one(),
                Ok(false) => {}
                Err(error) => tracing::warn!(%error, "cannot measure loudness"),
            }
        }
    }

    /// Returns whether there was anything to do.
    async fn measure_next(&self, passed_over: &mut HashSet<TrackId>) -> Result<bool> {
        let mut wanted = self.soon_levelled().await?.into_iter();
        let is_due = |playable: &Playable| {
            playable.available
                && playable.track_loudness.is_none()
                && !passed_over.contains(&playable.track)
        };
        let Some(playable) = wanted.find(is_due) else { return Ok(false) };
        if self.measure(&playable).await?.is_none() {
            passed_over.insert(playable.track);
        }
        Ok(true)
    }

    /// The tracks whose loudness will be asked for, the most urgent first. The current one comes
    /// after those ahead of it, since it already has its gain.
    async fn soon_levelled(&self) -> Result<Vec<Playable>> {
        if self.player().status().state != PlayState::Playing {
            return Ok(Vec::new());
        }
        let soon: Vec<_> = self.player().with_queue(|queue| {
            let ahead = queue.upcoming().iter().take(TRACKS_AHEAD);
            ahead.chain(queue.current()).map(|entry| entry.item).collect()
        });
        let (mut tracks, mut albums) = (Vec::new(), Vec::new());
        for queued in soon {
            let levelling = queued.levelling(self.settings().playback.levelling);
            let Some(playable) = self.library().playables(queued.track().as_slice()).await?.pop()
            else {
                continue;
            };
            match levelling {
                Levelling::Off => continue,
                Levelling::Album if playable.album_loudness.is_some() => continue,
                Levelling::Album => albums.extend(playable.album),
                Levelling::Track | Levelling::Auto => {}
            }
            tracks.push(playable);
        }
        albums.dedup();
        for album in albums {
            let query = TrackQuery { scope: Scope::Album(album), ..TrackQuery::default() };
            let ids = self.library().track_ids(self.profile(), &query).await?;
            tracks.extend(self.library().playables(&ids).await?);
        }
        Ok(tracks)
    }

    /// Decodes the whole track, and keeps the result. `None` for a silent or unreadable file.
    pub(super) async fn measure(&self, playable: &Playable) -> Result<Option<Loudness>> {
        let (path, span) = (playable.path.clone(), playable.span);
        let loudness = aside(move || measure_loudness(&path, span)).await?.ok().flatten();
        if let Some(loudness) = loudness {
            self.library().store_loudness(playable.track, loudness).await?;
        }
        Ok(loudness)
    }
}
