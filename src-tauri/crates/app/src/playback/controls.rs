//! What a front end can ask of the player. The plain methods return at once, on any thread.

use std::path::PathBuf;

use segue_domain::{Span, TrackId};
use segue_media::audio;

use super::{EntryId, OutputDevice, PlayerStatus, QueueEntry, Repeat, aside, items};
use crate::{Error, ErrorCode, Result, Segue, Undo, undo::Step};

/// About one for each bar that the widest window draws.
const WAVEFORM_BARS: usize = 400;

impl Segue {
    pub fn player_status(&self) -> PlayerStatus {
        self.player().status().into()
    }

    /// In the order of play, with what has already played.
    pub fn queue(&self) -> Vec<QueueEntry> {
        self.player().with_queue(|queue| {
            let entries = queue.entries().iter();
            entries
                .map(|entry| QueueEntry {
                    id: entry.id,
                    track: entry.item.track(),
                    staged: entry.item.staged(),
                })
                .collect()
        })
    }

<<<<<<< HEAD
||||||| 727a6a0
    /// Replaces the queue, and starts at `tracks[start]`. An empty list leaves the music alone.
    pub async fn play(&self, tracks: Vec<TrackId>, start: usize) -> Result<()> {
        if !tracks.is_empty() {
            self.player().replace(self.queued(tracks).await?, start);
        }
        Ok(())
    }

    pub async fn play_next(&self, tracks: Vec<TrackId>) -> Result<()> {
        self.player().insert_next(self.queued(tracks).await?);
        Ok(())
    }

    pub async fn enqueue(&self, tracks: Vec<TrackId>) -> Result<()> {
        self.player().append(self.queued(tracks).await?);
        Ok(())
    }

=======
    /// Replaces the queue, and starts at `tracks[start]`. An empty list leaves the music alone.
    pub async fn play(&self, tracks: Vec<TrackId>, start: usize) -> Result<()> {
        if !tracks.is_empty() {
            self.player().replace(self.queued(tracks).await?, start);
        }
        Ok(())
    }

    pub async fn play_next(&self, tracks: Vec<TrackId>) -> Result<()> {
        self.player().insert_next(self.queued(tracks).await?);
        Ok(())
    }

    pub async fn enqueue(&self, tracks: Vec<TrackId>) -> Result<()> {
        self.player().append(self.queued(tracks).await?);
        Ok(())
    }

    /// A number that changes whenever the whole queue is replaced.
    pub(crate) fn queue_edition(&self) -> u32 {
        self.player().with_queue(|queue| queue.edition())
    }

>>>>>>> wip-commands2
    /// A number that changes whenever the whole queue is replaced.
    pub(crate) fn queue_edition(&self) -> u32 {
        self.player().with_queue(|queue| queue.edition())
    }

    pub fn resume(&self) {
        self.player().play();
    }

    pub fn pause(&self) {
        self.player().pause();
    }

    pub fn toggle_playback(&self) {
        self.player().toggle();
    }

    pub fn next_track(&self) {
        self.player().next();
    }

    /// The start of this track, or in its first seconds the one before.
    pub fn previous_track(&self) {
        self.player().previous();
    }

    /// Seconds from the start of the track.
    pub fn seek(&self, position_s: f64) {
        let cut = self.player().status().current.and_then(|entry| entry.item.cut);
        self.player().seek(position_s - cut.map_or(0.0, |cut| cut.skip_s));
    }

    pub fn jump_to(&self, entry: EntryId) {
        self.player().jump_to(entry);
    }

    /// Removing the current entry skips it.
    pub fn remove_entries(&self, entries: &[EntryId]) -> Undo {
        Step::QueueRemoval(self.player().remove(entries)).into()
    }

    /// `None` moves them to the end.
    pub fn move_entries(&self, entries: &[EntryId], before: Option<EntryId>) {
        self.player().move_before(entries, before);
    }

    /// From 0 to 1.
    pub fn set_volume(&self, volume: f32) {
        self.player().set_volume(volume);
    }

    pub fn set_shuffle(&self, shuffle: bool) {
        self.player().set_shuffle(shuffle);
    }

    pub fn set_repeat(&self, repeat: Repeat) {
        self.player().set_repeat(repeat);
    }

    pub async fn output_devices(&self) -> Result<Vec<OutputDevice>> {
        aside(segue_player::output_devices).await
    }

    /// The track's level from start to end, each from 0 to 1.
    pub async fn waveform(&self, track: TrackId) -> Result<Vec<f32>> {
        let playable = items::playable(self.library(), track).await?;
        waveform(playable.path, playable.span).await
    }
<<<<<<< HEAD
||||||| 727a6a0

    /// A track that is disliked or put to rest stops playing, and does not come up later.
    pub(crate) fn heed_rating(&self, tracks: &[TrackId], kind: SignalKind) {
        for &track in tracks {
            self.tell(Listening::Rated { track, kind });
        }
        if matches!(kind, SignalKind::Dislike | SignalKind::Later) {
            let unwanted: HashSet<_> = tracks.iter().collect();
            let mut entries = self.queue();
            entries.retain(|entry| entry.track.is_some_and(|track| unwanted.contains(&track)));
            if !entries.is_empty() {
                self.remove_entries(&entries.iter().map(|entry| entry.id).collect::<Vec<_>>());
            }
        }
    }
=======

    /// A track that is disliked or put to rest stops playing, and does not come up later.
    pub(crate) fn heed_rating(&self, tracks: &[TrackId], kind: SignalKind) {
        for &track in tracks {
            self.tell(Listening::Rated { track, kind });
        }
        if matches!(kind, SignalKind::Dislike | SignalKind::Later) {
            self.unqueue(tracks);
        }
    }

    pub(super) fn unqueue(&self, tracks: &[TrackId]) {
        let unwanted: HashSet<_> = tracks.iter().collect();
        let mut entries = self.queue();
        entries.retain(|entry| entry.track.is_some_and(|track| unwanted.contains(&track)));
        if !entries.is_empty() {
            self.remove_entries(&entries.iter().map(|entry| entry.id).collect::<Vec<_>>());
        }
    }
>>>>>>> wip-commands2
}

pub(super) async fn waveform(path: PathBuf, span: Span) -> Result<Vec<f32>> {
    let draw = move || audio::waveform(&path, span, WAVEFORM_BARS);
    aside(draw).await?.map_err(|cause| Error::new(ErrorCode::Inaccessible, cause))
}
