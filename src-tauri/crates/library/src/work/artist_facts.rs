//! What was looked up about the library's artists.

use segue_domain::{ArtistFacts, TrackId};
use sqlx::types::Json;

use crate::{Library, Result, store::columns::now};

/// An artist who was not found is not asked for again before this.
const MISS_KEPT_MS: i64 = 30 * 24 * 3600 * 1000;

/// An artist who has not been looked up.
#[derive(Debug, Clone)]
pub struct ArtistToLookUp {
    pub name: String,
    pub musicbrainz_id: Option<String>,
    /// The tracks that credit them first.
    pub tracks: Vec<TrackId>,
}

impl Library {
    /// Those with the most tracks come first.
    pub async fn artists_to_look_up(&self) -> Result<Vec<ArtistToLookUp>> {
        // A file's id is of the artist that the file names, whom the listener may have corrected.
        let lacking = sqlx::query_as(
            "SELECT artists->>'$[0][1]' AS first_artist,
                 max(iif(edit->>'artists' IS NULL, tags->>'musicbrainz_artist_id', NULL)),
                 json_group_array(id)
             FROM listed_tracks
             WHERE first_artist IS NOT NULL AND first_artist NOT IN (
                 SELECT name FROM artist_facts WHERE facts IS NOT NULL OR at > ?)
             GROUP BY first_artist ORDER BY count(*) DESC, first_artist",
        );
        let rows: Vec<(String, Option<String>, Json<Vec<TrackId>>)> =
            lacking.bind(now().0 - MISS_KEPT_MS).fetch_all(&self.readers).await?;
        let artists = rows.into_iter().map(|(name, musicbrainz_id, Json(tracks))| ArtistToLookUp {
            name,
            musicbrainz_id,
            tracks,
        });
        Ok(artists.collect())
    }

    /// `None` records a miss.
    pub async fn store_artist_facts(
        &self,
        artist: &ArtistToLookUp,
        facts: Option<&ArtistFacts>,
    ) -> Result<()> {
        let mut writing = self.write().await?;
        let store = sqlx::query("REPLACE INTO artist_facts (name, facts, at) VALUES (?, ?, ?)");
        store.bind(&artist.name).bind(facts.map(Json)).bind(now().0).execute(writing.db()).await?;
        if facts.is_some() {
            writing.log_tracks(artist.tracks.iter().map(|track| track.0));
        }
        writing.commit().await
    }
}
