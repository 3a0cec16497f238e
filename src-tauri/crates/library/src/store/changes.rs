//! The numbered change log, which every process and every derived store follows.

use std::collections::HashSet;

use segue_domain::{Change, ChangeNo, ProfileId, Timestamp, TrackId};
use sqlx::types::Json;
use tokio::sync::watch;

use crate::{Library, Result};

impl Library {
    /// The newest number in the log. Cheap enough to poll.
    pub async fn last_change(&self) -> Result<ChangeNo> {
        let last = sqlx::query_scalar("SELECT coalesce(max(no), 0) FROM changes");
        Ok(ChangeNo(last.fetch_one(&self.readers).await?))
    }

    /// What changed after `seen`, each thing once, and the number to pass next time. A reader that
    /// has fallen off the log's end gets [`Change::Everything`] alone.
    pub async fn changes_since(&self, seen: ChangeNo) -> Result<(ChangeNo, Vec<Change>)> {
        let rows: Vec<(i64, String, Json<Vec<u32>>)> =
            sqlx::query_as("SELECT no, kind, ids FROM changes WHERE no > ? ORDER BY no")
                .bind(seen.0)
                .fetch_all(&self.readers)
                .await?;
        let (Some((first, ..)), Some((last, ..))) = (rows.first(), rows.last()) else {
            return Ok((seen, Vec::new()));
        };
        let mut met = HashSet::new();
        let changes = rows.iter().flat_map(|(_, kind, ids)| decode(kind, ids));
        let mut changes: Vec<_> = changes.filter(|change| met.insert(*change)).collect();
        if *first > seen.0 + 1 || met.contains(&Change::Everything) {
            changes = vec![Change::Everything];
        }
        Ok((ChangeNo(*last), changes))
    }

    /// Differs for a database that has taken another's place, and so numbers its changes afresh.
    pub fn birthmark(&self) -> String {
        let born = super::database_in(self.dir()).metadata().and_then(|file| file.created());
        born.map(|at| Timestamp::from(at).0.to_string()).unwrap_or_default()
    }

    /// Ticks after each write by this process, so that a poller need not wait for its timer.
    pub fn written(&self) -> watch::Receiver<()> {
        self.written.subscribe()
    }
}

pub(super) fn encode(change: Change) -> (&'static str, Option<u32>) {
    match change {
        Change::Track(track) => ("tracks", Some(track.0)),
        Change::Taste(profile) => ("taste", Some(profile.0)),
        Change::Playlists => ("playlists", None),
        Change::Folders => ("folders", None),
        Change::Conversations => ("conversations", None),
        Change::Journeys => ("journeys", None),
        Change::Staging => ("staging", None),
        Change::Settings => ("settings", None),
        Change::Everything => ("everything", None),
    }
}

fn decode(kind: &str, ids: &[u32]) -> Vec<Change> {
    match kind {
        "tracks" => ids.iter().map(|&id| Change::Track(TrackId(id))).collect(),
        "taste" => ids.iter().map(|&id| Change::Taste(ProfileId(id))).collect(),
        "playlists" => vec![Change::Playlists],
        "folders" => vec![Change::Folders],
        "conversations" => vec![Change::Conversations],
        "journeys" => vec![Change::Journeys],
        "staging" => vec![Change::Staging],
        "settings" => vec![Change::Settings],
        _ => vec![Change::Everything],
    }
}
