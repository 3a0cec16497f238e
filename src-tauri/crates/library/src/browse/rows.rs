//! Tracks as one profile sees them.

use segue_domain::{AlbumId, ArtistId, Bpm, Facet, ProfileId, Timestamp, Track, TrackId};
use sqlx::{AssertSqlSafe, types::Json};

use crate::{
    Error, Labels, Library, Result,
    listener::standings::{PLAYS, VERDICT},
    store::paths,
};

#[derive(sqlx::FromRow)]
struct Row {
    id: u32,
    path: String,
    title: String,
    artists: Json<Vec<(ArtistId, String)>>,
    credit: Option<String>,
    album: Option<String>,
    album_id: Option<u32>,
    disc_no: Option<u16>,
    track_no: Option<u16>,
    labels: Json<Labels>,
    year: Option<u16>,
    duration_s: Option<f64>,
    bpm: Option<f32>,
    key: Option<String>,
    energy: Option<f32>,
    verdict: Option<String>,
    plays: i64,
    added_at: i64,
    available: bool,
}

impl Library {
    /// In the order asked for, without ids that name nothing. A track that has left the library
    /// still has a row, and is unavailable.
    pub async fn tracks(&self, profile: ProfileId, ids: &[TrackId]) -> Result<Vec<Track>> {
        let sql = format!(
            "SELECT t.id, f.path, t.title, t.artists, t.credit, t.album, t.album_id, t.disc_no,
                 t.track_no, t.labels, t.year, coalesce(t.decoded_s, t.stated_s) AS duration_s,
                 d.bpm, d.key, d.energy, {VERDICT} AS verdict, {PLAYS} AS plays, t.added_at,
                 f.presence = 'present' AND NOT t.removed AND NOT t.retired AS available
             FROM json_each(?2) wanted
             CROSS JOIN tracks t ON t.id = wanted.value
             CROSS JOIN files f ON f.id = t.file_id
             LEFT JOIN descriptors d ON d.track_id = t.id
             ORDER BY wanted.key"
        );
        let mut tracks = Vec::with_capacity(ids.len());
        for ids in ids.chunks(2000) {
            let rows =
                sqlx::query_as::<_, Row>(AssertSqlSafe(&*sql)).bind(profile.0).bind(Json(ids));
            tracks.extend(rows.fetch_all(&self.readers).await?.into_iter().map(Track::from));
        }
        Ok(tracks)
    }

    pub async fn track(&self, profile: ProfileId, id: TrackId) -> Result<Track> {
        self.tracks(profile, &[id]).await?.pop().ok_or(Error::NotFound { what: "track", id: id.0 })
    }
}

impl From<Row> for Track {
    fn from(mut row: Row) -> Self {
        let (artist_ids, artists) = row.artists.0.into_iter().unzip();
        Self {
            id: TrackId(row.id),
            path: paths::decode(row.path),
            title: row.title,
            artists,
            artist_ids,
            credit: row.credit,
            album: row.album,
            album_id: row.album_id.map(AlbumId),
            disc_no: row.disc_no,
            track_no: row.track_no,
            genres: row.labels.remove(&Facet::Genre).unwrap_or_default(),
            year: row.year,
            duration_s: row.duration_s,
            bpm: row.bpm.map(Bpm),
            key: row.key.and_then(|key| key.parse().ok()),
            energy: row.energy,
            liked: row.verdict.as_deref() == Some("like"),
            disliked: row.verdict.as_deref() == Some("dislike"),
            plays: row.plays.try_into().unwrap_or(u32::MAX),
            added_at: Timestamp(row.added_at),
            available: row.available,
        }
    }
}
