//! Putting tracks in the queue, beside what it holds or in its place.

use segue_domain::TrackId;
use segue_player::{Queue, Status};
use serde::Deserialize;
use specta::Type;

use super::{PlayState, Queued};
use crate::{Event, Result, Segue, undo::Step};

/// Where a list begins to play.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Start {
    First,
    Random,
    /// At the track that the listener chose, which plays even if it is disliked.
    Picked {
        place: u32,
    },
}

/// A queue that was replaced, and where it had got to.
pub(crate) struct FormerQueue {
    queue: Queue<Queued>,
    status: Status<Queued>,
}

impl Segue {
    /// Replaces the queue with exactly these tracks, for when each was named, and starts at
    /// `tracks[start]`. An empty list leaves the music alone.
    pub async fn play(&self, tracks: Vec<TrackId>, start: usize) -> Result<()> {
        if !tracks.is_empty() {
            self.replace_queue(self.queued(tracks).await?, start).await?;
        }
        Ok(())
    }

    /// Plays an answer, an album or any other list, without its disliked and resting tracks.
    /// Returns how many tracks were queued.
    pub async fn play_list(&self, tracks: Vec<TrackId>, start: Start) -> Result<u32> {
        let picked = match start {
            Start::Picked { place } => Some(place as usize),
            Start::First | Start::Random => None,
        };
        let (tracks, picked) = self.welcome_among(tracks, picked).await?;
        let count = tracks.len();
        let place = match start {
            Start::Random if count > 0 => rand::random_range(..count),
            _ => picked.unwrap_or(0),
        };
        self.play(tracks, place).await?;
        Ok(count as u32)
    }

    /// Leaves tracks out, and counts the others, as [`Self::play_list`] does.
    pub async fn play_next(&self, tracks: Vec<TrackId>) -> Result<u32> {
        let entries = self.additions(tracks).await?;
        Ok(self.player().insert_next(entries).len() as u32)
    }

    /// As [`Self::play_next`], at the end of the queue.
    pub async fn enqueue(&self, tracks: Vec<TrackId>) -> Result<u32> {
        let entries = self.additions(tracks).await?;
        Ok(self.player().append(entries).len() as u32)
    }

    /// If that drops tracks that the listener had added, an event offers to undo it.
    pub(crate) async fn replace_queue(&self, mut entries: Vec<Queued>, start: usize) -> Result<()> {
        self.excuse(&mut entries).await?;
        let status = self.player().status();
        let former = self.player().with_queue(|queue| {
            let holds_additions = queue.upcoming().iter().any(|entry| entry.item.was_added);
            holds_additions.then(|| FormerQueue { queue: queue.clone(), status })
        });
        self.player().replace(entries, start);
        if let Some(former) = former {
            let act = self.keep_undo(Step::QueueReplacement(former).into());
            self.announce(Event::QueueReplaced { act });
        }
        Ok(())
    }

    pub(crate) async fn restore_former_queue(&self, former: FormerQueue) -> Result<()> {
        let FormerQueue { queue, status } = former;
        self.player().restore(queue, status.current.map(|entry| (entry.id, status.position_s)));
        self.heed_verdicts().await?;
        if matches!(status.state, PlayState::Playing | PlayState::Reconnecting) {
            self.player().play();
        }
        Ok(())
    }

    async fn additions(&self, tracks: Vec<TrackId>) -> Result<Vec<Queued>> {
        let (tracks, _) = self.welcome_among(tracks, None).await?;
        let mut entries = self.queued(tracks).await?;
        self.excuse(&mut entries).await?;
        Ok(entries.into_iter().map(|entry| Queued { was_added: true, ..entry }).collect())
    }
}
