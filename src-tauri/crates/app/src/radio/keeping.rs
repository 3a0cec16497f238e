//! The DJ's place, kept beside the queue from one run to the next.

use std::collections::HashSet;

use segue_domain::TrackId;
use serde::{Deserialize, Serialize};

use super::{OnAir, Seed};
use crate::{EntryId, Result, Segue};

/// Stored between runs: add fields with defaults, and rename none.
///
/// It holds nothing of a conversation. The request behind a queue is looked up again, so that one
/// which was deleted is gone from here too.
#[derive(Serialize, Deserialize)]
pub(super) struct KeptRadio {
    /// What the listener started it from, and what that is called.
    pub seed: Option<Seed>,
    pub name: Option<String>,
    /// With their tracks, since a queue that was lost in a crash leaves its ids to be used again.
    picks: HashSet<(EntryId, Option<TrackId>)>,
}

impl KeptRadio {
    pub fn entries(&self) -> Vec<EntryId> {
        self.picks.iter().map(|&(entry, _)| entry).collect()
    }
}

impl Segue {
    /// What was stored of the DJ, if the queue is still the one that it played in.
    pub(super) async fn kept_radio(&self) -> Option<KeptRadio> {
        let stored = self.library().state::<Option<KeptRadio>>(&self.radio_key()?).await;
        let stored = stored.inspect_err(|error| tracing::warn!(%error, "cannot read the radio"));
        let kept = stored.ok()???;
        let is_current =
            self.queue().iter().any(|entry| kept.picks.contains(&(entry.id, entry.track)));
        is_current.then_some(kept)
    }

    pub(super) async fn keep_radio(&self, on_air: Option<&OnAir>) -> Result<()> {
        let Some(key) = self.radio_key() else { return Ok(()) };
        let kept = on_air.map(|on_air| {
            let picks: HashSet<_> = on_air.picks.iter().collect();
            let entries = self.queue().into_iter().filter(|entry| picks.contains(&entry.id));
            KeptRadio {
                seed: on_air.seed.clone(),
                name: on_air.seed.is_some().then(|| on_air.station.name.clone()),
                picks: entries.map(|entry| (entry.id, entry.track)).collect(),
            }
        });
        Ok(self.library().set_state(&key, &kept).await?)
    }

    fn radio_key(&self) -> Option<String> {
        self.queue_kept_as().map(|front_end| format!("{front_end}.radio"))
    }
}
