//! Albums, artists and genres by name, under the same folding as a search for tracks.

use segue_domain::{AlbumId, ArtistId, ProfileId, TrackId, fold};
use sqlx::types::Json;

use super::matching::{Search, search_text, sort_key, written_length};
use crate::{Library, Result, Tags, TrackQuery};

impl Library {
    /// A playable track of this title by one of these artists, however either is spelt.
    pub async fn find_song(
        &self,
        profile: ProfileId,
        title: &str,
        artists: &[String],
    ) -> Result<Option<TrackId>> {
        const SEARCHED_CHARS: usize = 60;
        const COMPARED: usize = 50;
        let Some(artist) = artists.first() else { return Ok(None) };
        let search = format!("{title} {artist}").chars().take(SEARCHED_CHARS).collect();
        let mut near =
            self.track_ids(profile, &TrackQuery { search, ..TrackQuery::default() }).await?;
        near.truncate(COMPARED);
        let is_same = |a: &str, b: &str| fold::identity(a) == fold::identity(b);
        let mut near = self
            .tracks(profile, &near)
            .await?
            .into_iter()
            .filter(|track| track.available && is_same(&track.title, title));
        Ok(near
            .find(|track| {
                track.artists.iter().chain(&track.credit).any(|name| is_same(name, artist))
            })
            .map(|track| track.id))
    }

    /// Those whose own names or whose tracks' match, by id. None when nothing was typed.
    pub async fn find_albums(&self, typed: &str) -> Result<Vec<AlbumId>> {
        let Some(search) = Search::new(typed)? else { return Ok(Vec::new()) };
        let mut index = self.index.lock().await;
        index.refresh(self).await?;
        Ok(index.albums(&search).into_iter().map(AlbumId).collect())
    }

    /// Those with a spelling that matches, by id, whether or not they still have a track.
    pub async fn find_artists(&self, typed: &str) -> Result<Vec<ArtistId>> {
        let Some(search) = Search::new(typed)? else { return Ok(Vec::new()) };
        let all =
            "SELECT json_group_array(json_array(coalesce(merged_into, id), name)) FROM artists";
        let Json(all): Json<Vec<(ArtistId, String)>> =
            sqlx::query_scalar(all).fetch_one(&self.readers).await?;
        let found = all.into_iter().filter_map(|(id, title)| {
            let text = search_text(&Tags { title, ..Tags::default() }, &[]);
            search.hit(text.as_bytes(), written_length(&text)).map(|_| id)
        });
        let mut found: Vec<_> = found.collect();
        found.sort_unstable();
        found.dedup();
        Ok(found)
    }

    /// Every genre that a file or the listener gave a listed track, in one spelling and by name.
    pub async fn genres(&self) -> Result<Vec<String>> {
        let genres = sqlx::query_scalar(
            "SELECT DISTINCT value FROM listed_tracks t, json_each(t.labels, '$.genre')",
        );
        let mut genres: Vec<String> = genres.fetch_all(&self.readers).await?;
        genres.sort_by_cached_key(|name| (fold::identity(name), name.clone()));
        genres.dedup_by_key(|name| fold::identity(name));
        genres.sort_by_cached_key(|name| sort_key(name));
        Ok(genres)
    }
}
