//! What it takes to decode a track and level it.

use std::{
    collections::{HashMap, HashSet},
    path::PathBuf,
};

use segue_domain::{AlbumId, Loudness, Lufs, Span, TrackId};
use sqlx::types::Json;

use crate::{Library, Result, Tags, store::paths};

#[derive(Debug, Clone, PartialEq)]
pub struct Playable {
    pub track: TrackId,
    pub path: PathBuf,
    pub span: Span,
    pub duration_s: Option<f64>,
    pub available: bool,
    pub album: Option<AlbumId>,
    /// From ReplayGain, else as measured.
    pub track_loudness: Option<Loudness>,
    /// From ReplayGain, else from the album's tracks once each has a loudness.
    pub album_loudness: Option<Loudness>,
}

#[derive(sqlx::FromRow)]
struct Row {
    track: u32,
    path: String,
    start_s: f64,
    end_s: Option<f64>,
    duration_s: Option<f64>,
    available: bool,
    album_id: Option<u32>,
    tags: Json<Tags>,
    lufs: Option<f32>,
    peak: Option<f32>,
}

impl Library {
    /// In the order asked for. Where a track's file is gone and a copy of its recording is not, the
    /// path and span are the copy's. Tracks that have left the library are omitted.
    pub async fn playables(&self, tracks: &[TrackId]) -> Result<Vec<Playable>> {
        let rows: Vec<Row> = sqlx::query_as(
            "SELECT s.track_id AS track, t.path, t.start_s, t.end_s, t.duration_s, t.available,
                 t.album_id, t.tags, m.lufs, m.peak
             FROM json_each(?) wanted
             CROSS JOIN stand_ins s ON s.track_id = wanted.value
             CROSS JOIN listed_tracks t ON t.id = s.stand_in
             LEFT JOIN measured_loudness m ON m.track_id = t.id
             ORDER BY wanted.key",
        )
        .bind(Json(tracks))
        .fetch_all(&self.readers)
        .await?;
        let albums =
            self.album_loudness(rows.iter().filter_map(|row| row.album_id).collect()).await?;
        let playables = rows.into_iter().map(|row| {
            let measured = row.lufs.map(|lufs| Loudness { integrated: Lufs(lufs), peak: row.peak });
            Playable {
                track: TrackId(row.track),
                path: paths::decode(row.path),
                span: Span { start_s: row.start_s, end_s: row.end_s },
                duration_s: row.duration_s,
                available: row.available,
                album: row.album_id.map(AlbumId),
                track_loudness: row.tags.track_loudness.or(measured),
                album_loudness: row
                    .tags
                    .album_loudness
                    .or_else(|| albums.get(&row.album_id?).copied()),
            }
        });
        Ok(playables.collect())
    }

    /// Keeps a measurement of the audio that [`Library::playables`] gave for `track`.
    pub async fn store_loudness(&self, track: TrackId, loudness: Loudness) -> Result<()> {
        if !loudness.integrated.0.is_finite() {
            return Ok(());
        }
        let mut writing = self.write().await?;
        let store = sqlx::query(
            "REPLACE INTO measured_loudness (track_id, lufs, peak)
             SELECT coalesce(stand_in, track_id), ?, ? FROM stand_ins WHERE track_id = ?",
        );
        let store = store.bind(loudness.integrated.0).bind(loudness.peak).bind(track.0);
        store.execute(writing.db()).await?;
        writing.commit().await
    }

    async fn album_loudness(&self, albums: HashSet<u32>) -> Result<HashMap<u32, Loudness>> {
        type Row = (u32, Option<f32>, Option<f32>, Option<f32>);
        let rows: Vec<Row> = sqlx::query_as(
            "SELECT t.album_id, t.duration_s,
                 CAST(coalesce(t.tags->>'$.track_loudness.integrated', m.lufs) AS REAL),
                 CAST(coalesce(t.tags->>'$.track_loudness.peak', m.peak) AS REAL)
             FROM listed_tracks t LEFT JOIN measured_loudness m ON m.track_id = t.id
             WHERE t.album_id IN (SELECT value FROM json_each(?)) AND t.available ORDER BY 1",
        )
        .bind(Json(albums))
        .fetch_all(&self.readers)
        .await?;
        let albums = rows.chunk_by(|a, b| a.0 == b.0).filter_map(|tracks| {
            // Loudness is a logarithm of power, and it is power that averages over time.
            let (mut energy, mut seconds, mut peak) = (0.0, 0.0, Some(0.0_f32));
            for &(_, duration_s, lufs, track_peak) in tracks {
                let duration_s = duration_s.unwrap_or_default().max(1.0);
                energy += duration_s * 10_f32.powf(lufs? / 10.0);
                seconds += duration_s;
                peak = peak.zip(track_peak).map(|(a, b)| a.max(b));
            }
            let integrated = Lufs(10.0 * (energy / seconds).log10());
            Some((tracks[0].0, Loudness { integrated, peak }))
        });
        Ok(albums.collect())
    }
}
