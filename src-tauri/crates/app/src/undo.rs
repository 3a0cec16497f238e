//! Taking back what the listener did in this process. Nothing of it is stored, so what was deleted
//! leaves the disk at once, and can be brought back only until the process ends.

use std::{
    collections::VecDeque,
    sync::{Mutex, MutexGuard, PoisonError},
};

use segue_domain::{Itinerary, JourneyId, ProfileId, StagedId, StagedState};
use segue_library::Reversal;
use segue_player::Removal;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{
    Error, ErrorCode, Result, Segue,
    playback::{FormerQueue, Queued},
};

/// How many of the latest acts can be undone.
const MOST_ACTS: usize = 100;

/// The way back from one act. Dropping it makes the act final; see [`Segue::keep_undo`].
pub struct Undo(Step);

pub(crate) enum Step {
    Library(Reversal),
    /// A rating, and the entries that it took out of the queue.
    Rating(Reversal, Option<Removal<Queued>>),
    QueueRemoval(Removal<Queued>),
    QueueReplacement(FormerQueue),
    JourneyEdit {
        id: JourneyId,
        before: Box<Itinerary>,
        after: Box<Itinerary>,
    },
    /// Staged items, each with the state that it was rejected in.
    Rejection(Vec<(StagedId, StagedState)>),
}

/// An act that can be undone once.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct ActId(u32);

/// The acts that can be undone, the oldest first.
#[derive(Default)]
pub(crate) struct UndoHistory(Mutex<Acts>);

#[derive(Default)]
struct Acts {
    kept: VecDeque<Act>,
    last_id: u32,
}

struct Act {
    id: ActId,
    profile: ProfileId,
    step: Step,
}

impl Segue {
    /// Keeps the way back for [`Self::undo_act`].
    pub fn keep_undo(&self, Undo(step): Undo) -> ActId {
        let mut acts = self.0.undo.acts();
        acts.last_id += 1;
        let id = ActId(acts.last_id);
        if acts.kept.len() == MOST_ACTS {
            acts.kept.pop_front();
        }
        acts.kept.push_back(Act { id, profile: self.profile(), step });
        id
    }

    /// Acts can be undone in any order, and only by the profile that did them.
    pub async fn undo_act(&self, id: ActId) -> Result<()> {
        let profile = self.profile();
        let act = self.0.undo.take(id, profile).ok_or_else(too_late)?;
        self.take_back(act.step, profile).await
    }

    async fn take_back(&self, step: Step, profile: ProfileId) -> Result<()> {
        match step {
            Step::Library(reversal) => Ok(self.library().reverse(profile, reversal).await?),
            Step::Rating(reversal, removal) => {
                let _queue = self.hold_queue().await;
                self.library().reverse(profile, reversal).await?;
                // The rating is withdrawn even if that queue is no more.
                if let Some(removal) = removal {
                    self.player().put_back(removal);
                }
                Ok(())
            }
            Step::QueueRemoval(removal) => {
                if !self.player().put_back(removal) {
                    return Err(Error::invalid("that queue has been replaced since"));
                }
                self.heed_verdicts().await
            }
            Step::QueueReplacement(former) => self.restore_former_queue(former).await,
            Step::JourneyEdit { id, before, after } => {
                self.reverse_journey_edit(id, &before, &after).await
            }
            Step::Rejection(items) => self.reinstate_staged(&items).await,
        }
    }
}

impl UndoHistory {
    /// Drops the acts that changed the library, whose way back may hold words that have been removed.
    pub(crate) fn forget_words(&self, profile: ProfileId) {
        let holds_words =
            |act: &Act| matches!(act.step, Step::Library(_) | Step::JourneyEdit { .. });
        self.acts().kept.retain(|act| act.profile != profile || !holds_words(act));
    }

    fn take(&self, id: ActId, profile: ProfileId) -> Option<Act> {
        let mut acts = self.acts();
        let place = acts.kept.iter().position(|act| act.id == id && act.profile == profile)?;
        acts.kept.remove(place)
    }

    fn acts(&self) -> MutexGuard<'_, Acts> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl From<Step> for Undo {
    fn from(step: Step) -> Self {
        Self(step)
    }
}

impl From<Reversal> for Undo {
    fn from(reversal: Reversal) -> Self {
        Self(Step::Library(reversal))
    }
}

fn too_late() -> Error {
    Error::new(ErrorCode::NotFound, "this can no longer be undone")
}
