//! Lyrics from the web, for tracks whose files have none.

use segue_domain::{Lyrics, TrackId};
use sqlx::types::Json;

use crate::{Library, Result, catalogue::lyrics, store::columns::now};

/// A song that was not found is not asked for again before this.
const MISS_KEPT_MS: i64 = 30 * 24 * 3600 * 1000;

impl Library {
    pub async fn tracks_lacking_lyrics(&self) -> Result<Vec<TrackId>> {
        let lacking = sqlx::query_scalar(
            "SELECT json_group_array(id) FROM listed_tracks
             WHERE artists != '[]' AND id NOT IN (SELECT track_id FROM lyrics)
               AND id NOT IN (SELECT track_id FROM fetched_lyrics WHERE at > ? - ?)",
        );
        let Json(tracks) =
            lacking.bind(now().0).bind(MISS_KEPT_MS).fetch_one(&self.readers).await?;
        Ok(tracks)
    }

    /// No lines record a miss. Lyrics that the track has gained meanwhile stay.
    pub async fn store_fetched_lyrics(&self, track: TrackId, fetched: &Lyrics) -> Result<()> {
        let mut writing = self.write().await?;
        let store = sqlx::query_scalar(
            "REPLACE INTO fetched_lyrics (track_id, lines, at)
             SELECT id, ?, ? FROM tracks WHERE id = ? AND id NOT IN (SELECT track_id FROM lyrics)
             RETURNING track_id",
        );
        let store = store.bind(Json(&fetched.lines)).bind(now().0).bind(track.0);
        let stored: Option<u32> = store.fetch_optional(writing.db()).await?;
        if let Some(track) = stored.filter(|_| !fetched.lines.is_empty()) {
            lyrics::write(&mut writing, &[(track, None)]).await?;
            writing.log_tracks([track]);
        }
        writing.commit().await
    }
}
