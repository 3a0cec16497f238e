//! What a front end is told without asking, whichever process caused it.

use std::time::Duration;

use segue_domain::{Change, ChangeNo, Job, TrackId};
use serde::Serialize;
use specta::Type;
use tokio::sync::broadcast;

use crate::{PlayerStatus, Result, Segue};

/// Events that a slow subscriber may fall behind by.
pub(crate) const BACKLOG: usize = 256;
/// Other processes' writes are seen within this time.
const POLL: Duration = Duration::from_secs(1);
/// A scan writes constantly; views are told no more often than this.
const SETTLE: Duration = Duration::from_millis(250);

/// Most carry no data: they name what to read again.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Tracks,
    /// Likes, dislikes, history or stated preferences.
    Taste,
    Collections,
    Folders,
    Conversations,
    Memory,
    Journeys,
    Staging,
    Settings,
    /// Another profile was chosen, or a backup restored.
    Everything,
    /// What `add_music` began has ended.
    Imported {
        added: u32,
        skipped: u32,
        playlists: Vec<crate::PlaylistImport>,
    },
    Jobs {
        jobs: Vec<Job>,
    },
    /// On every change of this process's player, and each second while it plays.
    Player {
        status: PlayerStatus,
    },
    Queue,
    /// Tracks that the listener had added went with the old queue.
    QueueReplaced {
        act: crate::ActId,
    },
    /// The player passed over it.
    Unplayable {
        /// `None` for a preview.
        track: Option<TrackId>,
        reason: String,
    },
}

impl Segue {
    pub fn subscribe(&self) -> broadcast::Receiver<Event> {
        self.0.events.subscribe()
    }

    pub(crate) fn announce(&self, event: Event) {
        // Fails only when nobody is listening.
        let _ = self.0.events.send(event);
    }

    /// Turns the change log and the job table into events, for as long as it is polled.
    pub(crate) async fn relay_changes(&self, mut seen: ChangeNo) {
        let mut written = self.library().written();
        let (mut jobs, mut remembered) = (Vec::new(), self.0.memory.revision().await.ok());
        loop {
            if let Err(error) = self.relay_once(&mut seen, &mut jobs).await {
                tracing::warn!(%error, "cannot read the change log");
            }
            if let revision = self.0.memory.revision().await.ok()
                && revision != remembered
            {
                remembered = revision;
                self.announce(Event::Memory);
            }
            tokio::time::sleep(SETTLE).await;
            let _ = tokio::time::timeout(POLL - SETTLE, written.changed()).await;
        }
    }

    async fn relay_once(&self, seen: &mut ChangeNo, jobs: &mut Vec<Job>) -> Result<()> {
        let (last, changes) = self.library().changes_since(*seen).await?;
        *seen = last;
        let mut events = Vec::new();
        for event in changes.into_iter().map(event_for) {
            if !events.contains(&event) {
                events.push(event);
            }
        }
        if events.contains(&Event::Everything) {
            Box::pin(self.follow_restore()).await?;
        }
        if events.contains(&Event::Settings) || events.contains(&Event::Everything) {
            self.reload_settings().await?;
            self.leave_deleted_profile().await?;
        }
        // The Memory view lists messages, and reading it brings the graph up to date.
        if events.contains(&Event::Conversations) {
            events.push(Event::Memory);
        }
        let has_new_verdicts =
            events.contains(&Event::Taste) || events.contains(&Event::Everything);
        events.into_iter().for_each(|event| self.announce(event));
        if has_new_verdicts {
            self.heed_verdicts().await?;
        }

        let current = self.library().jobs().await?;
        if current != *jobs {
            jobs.clone_from(&current);
            self.announce(Event::Jobs { jobs: current });
        }
        Ok(())
    }
}

fn event_for(change: Change) -> Event {
    match change {
        Change::Track(_) => Event::Tracks,
        Change::Taste(_) => Event::Taste,
        Change::Playlists => Event::Collections,
        Change::Folders => Event::Folders,
        Change::Conversations => Event::Conversations,
        Change::Journeys => Event::Journeys,
        Change::Staging => Event::Staging,
        Change::Settings => Event::Settings,
        Change::Everything => Event::Everything,
    }
}
