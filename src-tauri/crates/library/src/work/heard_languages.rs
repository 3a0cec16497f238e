//! The languages that tracks were heard to be sung in.

use std::collections::HashSet;

use segue_domain::{Label, TrackId};
use sqlx::types::Json;

use crate::{Library, Result};

/// SQL for the labels that were heard in the track `t`. Lyrics tell the language better.
pub(crate) const HEARD_LABELS: &str = "(SELECT labels FROM heard_languages
    WHERE track_id = t.id AND NOT EXISTS (SELECT 1 FROM lyrics WHERE track_id = t.id))";

impl Library {
    /// The tracks that have been listened to for their language, whether or not one was clear.
    pub async fn tracks_heard_for_language(&self) -> Result<HashSet<TrackId>> {
        let heard = sqlx::query_scalar("SELECT json_group_array(track_id) FROM heard_languages");
        let Json(tracks) = heard.fetch_one(&self.readers).await?;
        Ok(tracks)
    }

    /// `None` records that no language was clear.
    pub async fn store_heard_language(&self, track: TrackId, label: Option<Label>) -> Result<()> {
        let mut writing = self.write().await?;
        let store = sqlx::query(
            "REPLACE INTO heard_languages (track_id, labels) SELECT id, ? FROM tracks WHERE id = ?",
        );
        store.bind(Json(label.as_slice())).bind(track.0).execute(writing.db()).await?;
        writing.log_tracks(label.map(|_| track.0));
        writing.commit().await
    }
}
