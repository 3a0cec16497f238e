//! All that is known of one track.

use segue_domain::{Label, LabelSource, ProfileId, Span, Timestamp, Track, TrackId};
use serde::Serialize;
use specta::Type;
use sqlx::{AssertSqlSafe, types::Json};

use crate::{
    Edit, Labels, Library, Result, Tags, catalogue::sourced_labels,
    listener::standings::LAST_PLAYED, work::HEARD_LABELS,
};

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct TrackDetails {
    pub track: Track,
    pub span: Span,
    pub format: String,
    /// Of the whole file.
    pub size_bytes: f64,
    pub album_artist: Option<String>,
    pub composer: Option<String>,
    pub work: Option<String>,
    pub movement: Option<String>,
    /// Each facet's, from its strongest source.
    pub labels: Vec<Label>,
    /// What stands out to the ear. The record does not know: `app` fills it in.
    pub sounds: Vec<String>,
    /// What the listener changed.
    pub edit: Option<Edit>,
    pub has_lyrics: bool,
    pub last_played: Option<Timestamp>,
    /// The other tracks of its recording.
    pub copies: Vec<Track>,
}

#[derive(sqlx::FromRow)]
struct Row {
    start_s: f64,
    end_s: Option<f64>,
    format: String,
    size: i64,
    tags: Json<Tags>,
    labels: Json<Labels>,
    edit: Option<Json<Edit>>,
    inferred: Option<Json<Vec<Label>>>,
    read: Option<Json<Vec<Label>>>,
    heard: Option<Json<Vec<Label>>>,
    has_lyrics: bool,
    last_played: Option<i64>,
    copies: Json<Vec<TrackId>>,
}

impl Library {
    pub async fn details(&self, profile: ProfileId, id: TrackId) -> Result<TrackDetails> {
        let track = self.track(profile, id).await?;
        let row: Row = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT t.start_s, t.end_s, f.format, f.size, t.tags, t.labels, t.edit,
                 (SELECT labels FROM inferred_labels WHERE track_id = t.id) AS inferred,
                 (SELECT labels FROM lyrics JOIN lyrics_labels USING (excerpt) WHERE track_id = t.id) AS read,
                 {HEARD_LABELS} AS heard,
                 EXISTS (SELECT 1 FROM lyrics WHERE track_id = t.id) AS has_lyrics,
                 {LAST_PLAYED} AS last_played,
                 (SELECT json_group_array(id) FROM listed_tracks
                  WHERE recording_id = t.recording_id AND id != t.id) AS copies
             FROM tracks t JOIN files f ON f.id = t.file_id WHERE t.id = ?2",
        )))
        .bind(profile.0)
        .bind(id.0)
        .fetch_one(&self.readers)
        .await?;
        let edit = row.edit.map(|Json(edit)| edit);
        let inferred =
            [row.inferred, row.read, row.heard].map(|labels| labels.unwrap_or_default().0).concat();
        let mut labels = sourced_labels(row.labels.0.clone(), edit.as_ref(), inferred);
        labels.retain(|label| {
            label.source != LabelSource::Inferred
                || row.labels.get(&label.facet).is_none_or(Vec::is_empty)
        });
        let Tags { album_artist, composer, work, movement, .. } = row.tags.0;
        Ok(TrackDetails {
            track,
            span: Span { start_s: row.start_s, end_s: row.end_s },
            format: row.format,
            size_bytes: row.size as f64,
            album_artist,
            composer,
            work,
            movement,
            labels,
            sounds: Vec::new(),
            edit,
            has_lyrics: row.has_lyrics,
            last_played: row.last_played.map(Timestamp),
            copies: self.tracks(profile, &row.copies).await?,
        })
    }
}
