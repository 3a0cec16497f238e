//! What the graph reads.

use futures::TryStreamExt;
use segue_domain::{
    AlbumId, ArtistFacts, ArtistId, Bpm, Descriptors, Embedding, Encoders, Label, Named,
    RecordingId, Timestamp, TrackFacts, TrackId,
};
use sqlx::{AssertSqlSafe, types::Json};

use crate::{
    Edit, Labels, Library, Result,
    catalogue::sourced_labels,
    listener::Excluded,
    store::{columns::vector_from, paths},
    work::HEARD_LABELS,
};

#[derive(sqlx::FromRow)]
struct Row {
    id: u32,
    recording_id: u32,
    title: String,
    artists: Json<Vec<(ArtistId, String)>>,
    album: Option<String>,
    album_id: Option<u32>,
    disc_no: Option<u16>,
    track_no: Option<u16>,
    composer: Option<String>,
    work: Option<String>,
    path: String,
    year: Option<u16>,
    duration_s: Option<f64>,
    added_at: i64,
    labels: Json<Labels>,
    edit: Option<Json<Edit>>,
    inferred: Option<Json<Vec<Label>>>,
    read: Option<Json<Vec<Label>>>,
    heard: Option<Json<Vec<Label>>>,
    artist_facts: Option<Json<ArtistFacts>>,
    excerpt: Option<String>,
    bpm: Option<f32>,
    key: Option<String>,
    energy: Option<f32>,
    vector: Option<Vec<u8>>,
    sound_tags: Option<Vec<u8>>,
    lyrics_vector: Option<Vec<u8>>,
    extra: Option<Vec<u8>>,
    available: bool,
}

impl Library {
    /// By id. A track that is absent from the answer has left the library.
    pub async fn facts(&self, encoders: &Encoders, tracks: &[TrackId]) -> Result<Vec<TrackFacts>> {
        let ids: Vec<_> = tracks.iter().map(|track| track.0).collect();
        let filter = "t.id IN (SELECT value FROM json_each(?5))";
        self.facts_where(encoders, filter, ids.into(), u32::MAX).await
    }

    /// The next `limit` tracks by id; empty at the end.
    pub async fn facts_page(
        &self,
        encoders: &Encoders,
        after: Option<TrackId>,
        limit: u32,
    ) -> Result<Vec<TrackFacts>> {
        self.facts_where(encoders, "t.id > ?5", after.map_or(0, |last| last.0).into(), limit).await
    }

    async fn facts_where(
        &self,
        Encoders { acoustic, text, .. }: &Encoders,
        filter: &str,
        argument: serde_json::Value,
        limit: u32,
    ) -> Result<Vec<TrackFacts>> {
        let sql = format!(
            "SELECT t.id, t.recording_id, t.title, t.artists, t.album, t.album_id, t.disc_no,
                 t.track_no, t.tags->>'composer' AS composer, t.tags->>'work' AS work, t.path, t.year,
                 t.duration_s, t.added_at, t.labels, t.edit, i.labels AS inferred, l.excerpt,
                 (SELECT labels FROM lyrics_labels WHERE excerpt = l.excerpt) AS read,
                 {HEARD_LABELS} AS heard,
                 (SELECT facts FROM artist_facts WHERE name = t.artists->>'$[0][1]') AS artist_facts,
                 d.bpm, d.key, d.energy, e.vector, e.tags AS sound_tags, v.vector AS lyrics_vector,
                 x.vector AS extra, t.available
             FROM listed_tracks t
             LEFT JOIN descriptors d ON d.track_id = t.id
             LEFT JOIN embeddings e ON e.track_id = t.id AND e.encoder = ?1 AND e.version = ?2
             LEFT JOIN lyrics_vectors v ON v.track_id = t.id AND v.encoder = ?3 AND v.version = ?4
             LEFT JOIN embeddings x ON x.track_id = t.id AND x.encoder = ?7 AND x.version = ?8
             LEFT JOIN lyrics l ON l.track_id = t.id
             LEFT JOIN inferred_labels i ON i.track_id = t.id
             WHERE {filter} ORDER BY t.id LIMIT ?6"
        );
        let excluded = Excluded::from(self.exclusions().await?);
        let extra =
            self.extra_encoder().await?.map(|extra| (extra.id.name, extra.id.version)).unzip();
        let rows = sqlx::query_as::<_, Row>(AssertSqlSafe(sql))
            .bind(&acoustic.name)
            .bind(acoustic.version)
            .bind(&text.name)
            .bind(text.version)
            .bind(argument.to_string())
            .bind(limit)
            .bind(extra.0)
            .bind(extra.1)
            .fetch(&self.readers);
        // Converting each row as it arrives overlaps that work with SQLite's.
        Ok(rows.map_ok(|row| row.into_facts(&excluded)).try_collect().await?)
    }
}

impl Row {
    fn into_facts(self, excluded: &Excluded) -> TrackFacts {
        let mut folder = paths::decode(self.path);
        folder.pop();
        let inferred = [self.inferred, self.read, self.heard]
            .map(|labels| labels.unwrap_or_default().0)
            .concat();
        TrackFacts {
            id: TrackId(self.id),
            recording: RecordingId(self.recording_id),
            title: self.title,
            artists: self.artists.0.into_iter().map(|(id, name)| Named { id, name }).collect(),
            artist_facts: self.artist_facts.map(|Json(facts)| facts),
            album: self.album_id.zip(self.album).map(|(id, name)| Named { id: AlbumId(id), name }),
            disc_no: self.disc_no,
            track_no: self.track_no,
            composer: self.composer,
            work: self.work,
            excluded: excluded.covers(&folder, &self.labels),
            folder,
            year: self.year,
            duration_s: self.duration_s,
            added_at: Timestamp(self.added_at),
            labels: sourced_labels(self.labels.0, self.edit.as_deref(), inferred),
            lyrics_excerpt: self.excerpt,
            descriptors: self.energy.map(|energy| Descriptors {
                bpm: self.bpm.map(Bpm),
                key: self.key.and_then(|key| key.parse().ok()),
                energy,
            }),
            embedding: self.vector.zip(self.sound_tags).map(|(vector, tags)| Embedding {
                vector: vector_from(&vector),
                tags: vector_from(&tags),
            }),
            lyrics_vector: self.lyrics_vector.as_deref().map(vector_from),
            extra: self.extra.as_deref().map(vector_from),
            available: self.available,
        }
    }
}
