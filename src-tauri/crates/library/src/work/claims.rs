//! Hands out the tracks that await analysis, each to one analyser.

use segue_domain::{EncoderId, TrackId};
use sqlx::{AssertSqlSafe, types::Json};

use crate::{
    Library, Playable, Result,
    store::{Writing, locks::Holder},
};

/// SQL for the playable tracks `t` that encoder `?1`, version `?2`, has neither heard nor failed on.
const PENDING: &str = "listed_tracks t WHERE available
    AND NOT EXISTS (SELECT 1 FROM embeddings WHERE track_id = t.id AND encoder = ?1 AND version = ?2)
    AND NOT EXISTS (
        SELECT 1 FROM analysis_failures WHERE track_id = t.id AND encoder = ?1 AND version = ?2)";

/// One analyser's share of the work. When it is dropped, or its process is killed, what it has not
/// finished is free for others at once.
#[derive(Debug)]
pub struct Claims {
    library: Library,
    encoder: EncoderId,
    holder: Holder,
    /// The last track claimed. Going on from it spares a scan of those that are done.
    cursor: u32,
}

impl Library {
    pub async fn claims(&self, encoder: EncoderId) -> Result<Claims> {
        Ok(Claims { library: self.clone(), encoder, holder: Holder::new(self.dir())?, cursor: 0 })
    }

    /// How many tracks await this encoder, claimed or not. It scans the catalogue.
    pub async fn unanalysed(&self, encoder: &EncoderId) -> Result<u32> {
        let count = sqlx::query_scalar(AssertSqlSafe(format!("SELECT count(*) FROM {PENDING}")));
        Ok(count.bind(&encoder.name).bind(encoder.version).fetch_one(&self.readers).await?)
    }
}

impl Claims {
    /// Claims up to `count` tracks. Empty when all that remain are claimed. A claim ends with
    /// [`Library::store_analysis`] or [`Library::fail_analysis`].
    pub async fn next(&mut self, count: u32) -> Result<Vec<Playable>> {
        let mut writing = self.library.write().await?;
        self.free_the_dead(&mut writing).await?;
        let mut tracks = self.claim(&mut writing, self.cursor, count).await?;
        if tracks.is_empty() && self.cursor > 0 {
            tracks = self.claim(&mut writing, 0, count).await?;
        }
        writing.commit().await?;
        tracks.sort_unstable();
        self.cursor = tracks.last().map_or(0, |last| last.0);
        self.library.playables(&tracks).await
    }

    async fn free_the_dead(&self, writing: &mut Writing) -> Result<()> {
        let holders = sqlx::query_scalar("SELECT json_group_array(DISTINCT holder) FROM claims");
        let Json(mut dead): Json<Vec<String>> = holders.fetch_one(writing.db()).await?;
        dead.retain(|name| {
            *name != self.holder.name && !Holder::is_alive(self.library.dir(), name)
        });
        writing
            .for_all("DELETE FROM claims WHERE holder IN (SELECT value FROM json_each(?1))", &dead)
            .await
    }

    async fn claim(&self, writing: &mut Writing, after: u32, count: u32) -> Result<Vec<TrackId>> {
        let claim = format!(
            "INSERT INTO claims (track_id, encoder, version, holder)
             SELECT id, ?1, ?2, ?3 FROM {PENDING} AND id > ?4
                 AND NOT EXISTS (SELECT 1 FROM claims WHERE track_id = t.id AND encoder = ?1 AND version = ?2)
             ORDER BY id LIMIT ?5
             RETURNING track_id"
        );
        let claim = sqlx::query_scalar(AssertSqlSafe(claim))
            .bind(&self.encoder.name)
            .bind(self.encoder.version)
            .bind(&self.holder.name)
            .bind(after)
            .bind(count);
        Ok(claim.fetch_all(writing.db()).await?.into_iter().map(TrackId).collect())
    }
}
