//! Ordered lists of ids. A virtual table asks for one, and then for the rows that it shows.

use std::collections::HashMap;

use segue_domain::{AlbumId, ArtistId, PlaylistId, ProfileId, TrackId};
use serde::{Deserialize, Serialize};
use specta::Type;
use sqlx::{AssertSqlSafe, types::Json};

use super::matching::{Hit, Search};
use crate::{
    Library, Result,
    listener::standings::{PLAYS, judged},
};

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(default)]
pub struct TrackQuery {
    pub scope: Scope,
    /// As typed; blank for no search.
    pub search: String,
    /// `None` gives the scope's own order, with the best matches of a search first.
    pub sort: Option<Sort>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", content = "id", rename_all = "snake_case")]
pub enum Scope {
    /// By artist, album and track number.
    #[default]
    All,
    /// Each recording once, the latest first.
    Liked,
    Disliked,
    /// Taken out of the library by the listener.
    Removed,
    Album(AlbumId),
    /// By year and album.
    Artist(ArtistId),
    Playlist(PlaylistId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct Sort {
    pub by: SortKey,
    pub descending: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum SortKey {
    Title,
    Artist,
    Album,
    Genre,
    Year,
    Added,
    Duration,
    Bpm,
    Key,
    Energy,
    Plays,
}

const BY_ARTIST: Sort = Sort { by: SortKey::Artist, descending: false };

impl Library {
    /// Unavailable tracks are included.
    pub async fn track_ids(&self, profile: ProfileId, query: &TrackQuery) -> Result<Vec<TrackId>> {
        let search = Search::new(&query.search)?;
        let scoped = self.scoped(profile, query.scope).await?;
        if let (Some(ids), None, None) = (&scoped, &search, query.sort) {
            return Ok(ids.iter().copied().map(TrackId).collect());
        }
        let plays = match query.sort {
            Some(Sort { by: SortKey::Plays, .. }) => self.plays(profile).await?,
            _ => HashMap::new(),
        };
        let sung = match search {
            Some(_) => self.tracks_singing(&query.search).await?,
            None => Vec::new(),
        };

        let mut index = self.index.lock().await;
        index.refresh(self).await?;
        let mut ids = match (scoped, query.sort) {
            (None, sort) => index.all(sort.unwrap_or(BY_ARTIST), &plays),
            (Some(ids), None) => ids,
            (Some(mut ids), Some(sort)) => {
                index.sort(&mut ids, sort, &plays);
                ids
            }
        };
        if let Some(search) = search {
            let mut hits = index.hits(&search);
            for track in sung {
                hits.get_mut(track as usize).map(|hit| hit.get_or_insert(Hit::Lyrics));
            }
            let hit = |id: &u32| hits.get(*id as usize).copied().flatten();
            ids.retain(|id| hit(id).is_some());
            if query.sort.is_none() {
                ids.sort_by_key(hit);
            }
        }
        Ok(ids.into_iter().map(TrackId).collect())
    }

    /// A scope's tracks in its own order; `None` for the whole library.
    async fn scoped(&self, profile: ProfileId, scope: Scope) -> Result<Option<Vec<u32>>> {
        let (sql, id) = match scope {
            Scope::All => return Ok(None),
            Scope::Playlist(playlist) => {
                let tracks = self.playlist_tracks(playlist).await?;
                return Ok(Some(tracks.into_iter().map(|track| track.0).collect()));
            }
            Scope::Liked => (judged("like"), profile.0),
            Scope::Disliked => (judged("dislike"), profile.0),
            Scope::Removed => (REMOVED.to_owned(), 0),
            Scope::Album(album) => (ON_ALBUM.to_owned(), album.0),
            Scope::Artist(artist) => (BY_ONE_ARTIST.to_owned(), artist.0),
        };
        let ids = sqlx::query_scalar(AssertSqlSafe(sql)).bind(id);
        let Json(ids) = ids.fetch_one(&self.readers).await?;
        Ok(Some(ids))
    }

    async fn plays(&self, profile: ProfileId) -> Result<HashMap<u32, u32>> {
        let plays = sqlx::query_scalar(AssertSqlSafe(format!(
            "SELECT json_group_array(json_array(t.id, {PLAYS})) FROM tracks t
             WHERE t.recording_id IN (
                 SELECT c.recording_id FROM signals s CROSS JOIN tracks c ON c.id = s.track_id
                 WHERE s.profile_id = ?1 AND s.kind IN ('play', 'repeat'))"
        )));
        let Json(plays): Json<Vec<_>> = plays.bind(profile.0).fetch_one(&self.readers).await?;
        Ok(plays.into_iter().collect())
    }
}

const REMOVED: &str = "SELECT json_group_array(t.id ORDER BY f.path, t.part)
    FROM tracks t CROSS JOIN files f ON f.id = t.file_id
    WHERE t.removed AND NOT t.retired AND f.presence NOT IN ('detached', 'displaced')";

const ON_ALBUM: &str =
    "SELECT json_group_array(id ORDER BY coalesce(disc_no, 1), track_no NULLS LAST, path, part)
    FROM listed_tracks WHERE album_id = ?";

const BY_ONE_ARTIST: &str = "SELECT json_group_array(
        id ORDER BY year NULLS LAST, album NULLS LAST, album_id, disc_no, track_no, path, part)
    FROM listed_tracks WHERE id IN (
        SELECT track_id FROM artist_tracks WHERE artist_id = ?1
        UNION SELECT t.id FROM albums a CROSS JOIN tracks t ON t.album_id = a.id WHERE a.artist_id = ?1)";
