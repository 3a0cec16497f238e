//! What the models made of each track.

use segue_domain::{
    Change, Descriptors, Embedding, EncoderId, Label, LabelSource, LyricLine, TrackId,
};
use sqlx::types::Json;

use super::recordings::{self, Print};
use crate::{
    Library, Result,
    catalogue::lyrics,
    store::{Writing, columns::vector_bytes},
};

#[derive(Debug, Clone, PartialEq)]
pub struct Analysed {
    pub track: TrackId,
    /// `None` from an extra encoder, which leaves them as they are.
    pub descriptors: Option<Descriptors>,
    pub embedding: Embedding,
    /// As decoded, which a header may misstate.
    pub duration_s: Option<f64>,
    pub print: Option<Print>,
}

impl Analysed {
    fn is_finite(&self) -> bool {
        let Self { descriptors, embedding: Embedding { vector, tags }, .. } = self;
        let measures =
            descriptors.iter().flat_map(|it| [it.bpm.map_or(0.0, |bpm| bpm.0), it.energy]);
        vector.iter().chain(tags).copied().chain(measures).all(f32::is_finite)
    }
}

impl Library {
    /// Ends the tracks' claims. A result that is not all finite numbers is kept as a failure.
    /// Tracks whose prints are `alike` become one recording.
    pub async fn store_analysis(
        &self,
        encoder: &EncoderId,
        results: Vec<Analysed>,
        alike: fn(&[u8], &[u8]) -> bool,
    ) -> Result<()> {
        let mut writing = self.write().await?;
        for result in results {
            if result.is_finite() {
                store(&mut writing, encoder, &result).await?;
                if let Some((print, seconds)) = result.print.as_ref().zip(result.duration_s) {
                    recordings::join_copies(&mut writing, result.track, print, seconds, alike)
                        .await?;
                }
            } else {
                let detail = "its analysis gave numbers that are not finite";
                fail(&mut writing, encoder, result.track, "undecodable", detail).await?;
            }
        }
        writing.commit().await
    }

    /// Ends the track's claim. It is not tried again until its audio changes, or
    /// [`Library::retry_analysis`].
    pub async fn fail_analysis(
        &self,
        encoder: &EncoderId,
        track: TrackId,
        code: &str,
        detail: &str,
    ) -> Result<()> {
        let mut writing = self.write().await?;
        fail(&mut writing, encoder, track, code, detail).await?;
        writing.commit().await
    }

    /// Forgets the failures with this code, or all, so that those tracks await analysis again.
    pub async fn retry_analysis(&self, code: Option<&str>) -> Result<()> {
        let mut writing = self.write().await?;
        let forget =
            sqlx::query("DELETE FROM analysis_failures WHERE code = coalesce(?, code)").bind(code);
        if forget.execute(writing.db()).await?.rows_affected() > 0 {
            writing.log(Change::Folders);
        }
        writing.commit().await
    }

    /// The next lyrics, by track id and without times, that have no vector from this encoder.
    pub async fn lyrics_to_embed(
        &self,
        encoder: &EncoderId,
        after: Option<TrackId>,
        count: u32,
    ) -> Result<Vec<(TrackId, String)>> {
        let rows: Vec<(u32, Json<Vec<LyricLine>>)> = sqlx::query_as(
            "SELECT l.track_id, l.lines FROM lyrics l CROSS JOIN listed_tracks t ON t.id = l.track_id
             WHERE l.track_id > ? AND NOT EXISTS (
                 SELECT 1 FROM lyrics_vectors WHERE track_id = l.track_id AND encoder = ? AND version = ?)
             ORDER BY l.track_id LIMIT ?",
        )
        .bind(after.map_or(0, |last| last.0))
        .bind(&encoder.name)
        .bind(encoder.version)
        .bind(count)
        .fetch_all(&self.readers)
        .await?;
        Ok(rows.into_iter().map(|(id, lines)| (TrackId(id), lyrics::plain(&lines))).collect())
    }

    pub async fn store_lyrics_vectors(
        &self,
        encoder: &EncoderId,
        vectors: &[(TrackId, Vec<f32>)],
    ) -> Result<()> {
        let mut writing = self.write().await?;
        for (track, vector) in vectors {
            let store = sqlx::query(
                "DELETE FROM lyrics_vectors WHERE track_id = ?1 AND encoder = ?2;
                 INSERT INTO lyrics_vectors (track_id, encoder, version, vector)
                 SELECT track_id, ?2, ?3, ?4 FROM lyrics WHERE track_id = ?1",
            );
            let store = store.bind(track.0).bind(&encoder.name).bind(encoder.version);
            store.bind(vector_bytes(vector)).execute(writing.db()).await?;
            writing.log(Change::Track(*track));
        }
        writing.commit().await
    }

    /// Replaces these tracks' inferred labels, and logs only those that differ.
    pub async fn set_inferred_labels(&self, tracks: &[(TrackId, Vec<Label>)]) -> Result<()> {
        let rows = tracks.iter().map(|(track, labels)| {
            let labels = labels.iter().filter(|label| label.confidence.is_finite()).cloned();
            let labels = labels.map(|label| Label { source: LabelSource::Inferred, ..label });
            (track, labels.collect::<Vec<_>>())
        });
        let rows: Vec<_> = rows.collect();
        let mut writing = self.write().await?;
        let changed = sqlx::query_scalar(
            "REPLACE INTO inferred_labels (track_id, labels)
             SELECT t.id, value->1 FROM jsonb_each(?) CROSS JOIN tracks t ON t.id = value->>0
             WHERE value->1 != coalesce((SELECT labels FROM inferred_labels WHERE track_id = t.id), '[]')
             RETURNING track_id",
        );
        let changed: Vec<u32> = changed.bind(Json(rows)).fetch_all(writing.db()).await?;
        writing.log_tracks(changed);
        writing.commit().await
    }
}

async fn store(writing: &mut Writing, encoder: &EncoderId, result: &Analysed) -> Result<()> {
    let &Analysed { track, descriptors, ref embedding, duration_s, .. } = result;
    // Selecting from `tracks` drops a result whose track a restore has taken away meanwhile.
    sqlx::query(
        "DELETE FROM claims WHERE track_id = ?1 AND encoder = ?2 AND version = ?3;
         DELETE FROM analysis_failures WHERE track_id = ?1 AND encoder = ?2;
         DELETE FROM embeddings WHERE track_id = ?1 AND encoder = ?2;
         INSERT INTO embeddings (track_id, encoder, version, vector, tags)
         SELECT id, ?2, ?3, ?4, ?5 FROM tracks WHERE id = ?1;
         REPLACE INTO descriptors (track_id, bpm, key, energy)
         SELECT id, ?6, ?7, ?8 FROM tracks WHERE id = ?1 AND ?8 IS NOT NULL;
         UPDATE tracks SET decoded_s = ?9 WHERE id = ?1 AND ?9 IS NOT NULL",
    )
    .bind(track.0)
    .bind(&encoder.name)
    .bind(encoder.version)
    .bind(vector_bytes(&embedding.vector))
    .bind(vector_bytes(&embedding.tags))
    .bind(descriptors.and_then(|it| Some(it.bpm?.0)))
    .bind(descriptors.and_then(|it| it.key).map(String::from))
    .bind(descriptors.map(|it| it.energy))
    .bind(duration_s.filter(|seconds| seconds.is_finite()))
    .execute(writing.db())
    .await?;
    writing.log(Change::Track(track));
    Ok(())
}

async fn fail(
    writing: &mut Writing,
    encoder: &EncoderId,
    track: TrackId,
    code: &str,
    detail: &str,
) -> Result<()> {
    let fail = sqlx::query(
        "DELETE FROM claims WHERE track_id = ?1 AND encoder = ?2 AND version = ?3;
         REPLACE INTO analysis_failures (track_id, encoder, version, code, detail)
         SELECT id, ?2, ?3, ?4, ?5 FROM tracks WHERE id = ?1",
    );
    let fail = fail.bind(track.0).bind(&encoder.name).bind(encoder.version).bind(code).bind(detail);
    fail.execute(writing.db()).await?;
    writing.log(Change::Folders);
    Ok(())
}
