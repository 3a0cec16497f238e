//! Albums and artists. Only those with a listed track are shown.

use segue_domain::{AlbumId, ArtistId, Timestamp, TrackId};
use serde::Serialize;
use specta::Type;
use sqlx::{AssertSqlSafe, types::Json};

use super::matching::sort_key;
use crate::{Error, Library, Result};

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Album {
    pub id: AlbumId,
    pub title: String,
    /// The album artist, else the one who leads every track.
    pub artist: Option<String>,
    pub artist_id: Option<ArtistId>,
    /// Several artists, and no album artist.
    pub compilation: bool,
    pub year: Option<u16>,
    pub tracks: u32,
    pub duration_s: f64,
    pub added_at: Timestamp,
    /// A track to take the cover from.
    pub cover: TrackId,
    /// Whether any of it can be played now.
    pub available: bool,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Artist {
    pub id: ArtistId,
    pub name: String,
    pub albums: u32,
    pub tracks: u32,
    /// A track to take a picture from.
    pub cover: TrackId,
    /// The spellings that the listener merged into this one.
    pub merged: Vec<String>,
}

#[derive(sqlx::FromRow)]
struct AlbumRow {
    id: u32,
    title: String,
    artist_id: Option<u32>,
    artist: Option<String>,
    leads: u32,
    lead: Option<Json<(ArtistId, String)>>,
    year: Option<u16>,
    tracks: u32,
    duration_s: f64,
    added_at: i64,
    cover: u32,
    available: bool,
}

impl Library {
    /// By title; or the albums that one artist is on, by year.
    pub async fn albums(&self, artist: Option<ArtistId>) -> Result<Vec<Album>> {
        let by_artist = "a.artist_id = ?1 OR a.id IN (
            SELECT album_id FROM artist_tracks JOIN listed_tracks ON id = track_id WHERE artist_id = ?1)";
        let filter = if artist.is_some() { by_artist } else { "TRUE" };
        let mut albums = self.albums_where(filter, artist.map_or(0, |artist| artist.0)).await?;
        albums.sort_by_cached_key(|album| {
            (artist.map(|_| album.year.unwrap_or(u16::MAX)), sort_key(&album.title))
        });
        Ok(albums)
    }

    pub async fn album(&self, id: AlbumId) -> Result<Album> {
        let album = self.albums_where("a.id = ?1", id.0).await?.pop();
        album.ok_or(Error::NotFound { what: "album", id: id.0 })
    }

    /// By name.
    pub async fn artists(&self) -> Result<Vec<Artist>> {
        let mut artists = self.artists_where("TRUE", 0).await?;
        artists.sort_by_cached_key(|artist| sort_key(&artist.name));
        Ok(artists)
    }

    /// An id that was merged away gives the artist that it became.
    pub async fn artist(&self, id: ArtistId) -> Result<Artist> {
        let filter = "artist_id = (SELECT coalesce(merged_into, id) FROM artists WHERE id = ?1)";
        let artist = self.artists_where(filter, id.0).await?.pop();
        artist.ok_or(Error::NotFound { what: "artist", id: id.0 })
    }

    async fn albums_where(&self, filter: &str, argument: u32) -> Result<Vec<Album>> {
        let sql = format!(
            "SELECT a.id, min(t.album) AS title, a.artist_id,
                 (SELECT name FROM artists WHERE id = a.artist_id) AS artist,
                 count(DISTINCT t.artists->>'$[0][0]') AS leads, min(t.artists->0) AS lead,
                 max(t.year) AS year, count(*) AS tracks, total(t.duration_s) AS duration_s,
                 max(t.added_at) AS added_at, max(t.available) AS available,
                 coalesce(min(t.id) FILTER (WHERE t.available), min(t.id)) AS cover
             FROM albums a CROSS JOIN listed_tracks t ON t.album_id = a.id
             WHERE {filter} GROUP BY a.id"
        );
        let rows = sqlx::query_as::<_, AlbumRow>(AssertSqlSafe(sql)).bind(argument);
        Ok(rows.fetch_all(&self.readers).await?.into_iter().map(Album::from).collect())
    }

    async fn artists_where(&self, filter: &str, argument: u32) -> Result<Vec<Artist>> {
        // An artist is spelt as on their first track, so that a corrected tag shows.
        let sql = format!(
            "WITH credits AS (
                 SELECT artist_id, track_id FROM artist_tracks WHERE {filter}
                 UNION SELECT artist_id, t.id FROM albums a CROSS JOIN tracks t ON t.album_id = a.id
                 WHERE artist_id IS NOT NULL AND {filter}
             ), counted AS (
                 SELECT artist_id, count(DISTINCT t.album_id) AS albums, count(*) AS tracks,
                     coalesce(min(t.id) FILTER (WHERE t.available), min(t.id)) AS cover
                 FROM credits CROSS JOIN listed_tracks t ON t.id = track_id GROUP BY artist_id
             ), merged AS (
                 SELECT merged_into, json_group_array(name) AS names FROM artists
                 WHERE merged_into IS NOT NULL GROUP BY 1
             )
             SELECT artist_id, coalesce(
                     (SELECT value->>1 FROM tracks t, json_each(t.artists)
                      WHERE t.id = cover AND value->>0 = artist_id),
                     (SELECT name FROM artists WHERE id = artist_id)),
                 albums, tracks, cover, coalesce(names, '[]')
             FROM counted LEFT JOIN merged ON merged_into = artist_id"
        );
        let rows =
            sqlx::query_as(AssertSqlSafe(sql)).bind(argument).fetch_all(&self.readers).await?;
        let artists = rows.into_iter().map(|(id, name, albums, tracks, cover, Json(merged))| {
            Artist { id: ArtistId(id), name, albums, tracks, cover: TrackId(cover), merged }
        });
        Ok(artists.collect())
    }
}

impl From<AlbumRow> for Album {
    fn from(row: AlbumRow) -> Self {
        let sole_lead = row.lead.filter(|_| row.leads == 1).map(|Json(lead)| lead);
        let (artist_id, artist) = row.artist_id.map(ArtistId).zip(row.artist).or(sole_lead).unzip();
        Self {
            id: AlbumId(row.id),
            title: row.title,
            compilation: artist.is_none() && row.leads > 1,
            artist,
            artist_id,
            year: row.year,
            tracks: row.tracks,
            duration_s: row.duration_s,
            added_at: Timestamp(row.added_at),
            cover: TrackId(row.cover),
            available: row.available,
        }
    }
}
