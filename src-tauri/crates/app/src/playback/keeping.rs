//! The queue and the place in it, kept from one run to the next.

use std::time::Duration;

use segue_domain::TrackId;
use segue_player::{PlayerEvent, Queue};
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep_until};

use super::{EntryId, PlayState, Queued};
use crate::{Result, Segue};

/// A crash loses no more than this.
const STORE_AFTER: Duration = Duration::from_secs(5);

/// Stored apart from the queue, which may be long and seldom changes.
#[derive(Serialize, Deserialize)]
struct Place {
    entry: Option<EntryId>,
    track: Option<TrackId>,
    position_s: f64,
    volume: f32,
}

impl Segue {
    /// Puts back, paused, what `front_end` was playing when it last ran, and keeps it from now on.
    /// Each front end has a queue of its own, since several may be running.
    pub async fn restore_playback(&self, front_end: &'static str) {
        if let Err(error) = self.restore_queue(front_end).await {
            tracing::warn!(%error, "cannot restore the queue");
        }
        self.0.playback.kept_as.get_or_init(|| front_end);
    }

    /// The name that this process's queue is stored under, if it is stored.
    pub(crate) fn queue_kept_as(&self) -> Option<&'static str> {
        self.0.playback.kept_as.get().copied()
    }

    /// What "this" means: the track in the running desktop app's player or in this process's, or
    /// else the one that the window or the command line last stored.
    /// It comes with whether it can be heard now.
    pub(crate) async fn current_track(&self) -> Result<(Option<TrackId>, bool)> {
        let in_window = self.window_status().await.filter(|status| status.track.is_some());
        let status = in_window.unwrap_or_else(|| self.player_status());
        let mut track = status.track;
        for front_end in ["window", "cli"] {
            let place: Option<Place> = self.library().state(&place_key(front_end)).await?;
            track = track.or(place.and_then(|place| place.track));
        }
        Ok((track, status.state == super::PlayState::Playing))
    }

    async fn restore_queue(&self, front_end: &str) -> Result<()> {
        let place: Option<Place> = self.library().state(&place_key(front_end)).await?;
        let queue: Option<Queue<Queued>> = self.library().state(&queue_key(front_end)).await?;
        if let Some(place) = &place {
            self.player().set_volume(place.volume);
        }
        // Something may have been asked for while the queue was being read.
        if let Some(queue) = queue.filter(|_| self.player().status().current.is_none()) {
            let place = place.and_then(|place| Some((place.entry?, place.position_s)));
            self.player().restore(queue, place);
        }
        self.heed_verdicts().await
    }
}

/// Gathers changes, so that they are stored together.
#[derive(Default)]
pub(super) struct Keeper {
    due: Option<Instant>,
    queue_changed: bool,
}

impl Keeper {
    pub fn note(&mut self, event: &PlayerEvent<Queued>) {
        self.queue_changed |= *event == PlayerEvent::QueueChanged;
        self.due.get_or_insert_with(|| Instant::now() + STORE_AFTER);
    }

    /// Never ends while there is nothing to store.
    pub async fn due(&self) {
        match self.due {
            Some(due) => sleep_until(due).await,
            None => std::future::pending().await,
        }
    }

    pub async fn store(&mut self, segue: &Segue) {
        self.due = None;
        if let Some(front_end) = segue.0.playback.kept_as.get()
            && let Err(error) = self.write(segue, front_end).await
        {
            tracing::warn!(%error, "cannot store the queue");
        }
    }

    async fn write(&mut self, segue: &Segue, front_end: &str) -> Result<()> {
        let status = segue.player().status();
        if self.queue_changed {
            let queue = segue.player().with_queue(Queue::clone);
            segue.library().set_state(&queue_key(front_end), &queue).await?;
            self.queue_changed = false;
        }
        // A queue that has played to its end comes back at its start.
        let current = status.current.filter(|_| status.state != PlayState::Stopped);
        let (entry, track) =
            current.and_then(|entry| Some((entry.id, entry.item.track()?))).unzip();
        let place = Place { entry, track, position_s: status.position_s, volume: status.volume };
        Ok(segue.library().set_state(&place_key(front_end), &place).await?)
    }
}

fn queue_key(front_end: &str) -> String {
    format!("{front_end}.queue")
}

fn place_key(front_end: &str) -> String {
    format!("{front_end}.place")
}
