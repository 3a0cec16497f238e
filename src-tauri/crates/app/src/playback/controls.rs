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
}

pub(super) async fn waveform(path: PathBuf, span: Span) -> Result<Vec<f32>> {
    let draw = move || audio::waveform(&path, span, WAVEFORM_BARS);
    aside(draw).await?.map_err(|cause| Error::new(ErrorCode::Inaccessible, cause))
}
