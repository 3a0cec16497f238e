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

/// Who goes first: what was liked, played or offered, then each album's first track, then the rest.
/// Each is a condition on `t`, given its cursor `?4`, and the table that the cursor runs over.
const TURNS: [(&str, &str); 3] = [
    ("id IN (SELECT track_id FROM signals WHERE id > ?4)", "signals"),
    ("id > ?4 AND id = (SELECT min(id) FROM tracks WHERE album_id = t.album_id)", "tracks"),
    ("id > ?4", "tracks"),
];

/// One analyser's share of the work. When it is dropped, or its process is killed, what it has not
/// finished is free for others at once.
#[derive(Debug)]
pub struct Claims {
    library: Library,
    encoder: EncoderId,
    holder: Holder,
    /// For each of [`TURNS`], the id from which it goes on, which spares a scan of what is done.
    cursors: [u32; 3],
}

impl Library {
    pub async fn claims(&self, encoder: EncoderId) -> Result<Claims> {
        Ok(Claims {
            library: self.clone(),
            encoder,
            holder: Holder::new(self.dir())?,
            cursors: [0; 3],
        })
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
        let mut tracks = self.in_turn(&mut writing, count).await?;
        // A failure may have been forgotten, or a claim freed, behind the cursors.
        if tracks.is_empty() {
            tracks = self.claim(&mut writing, TURNS[2].0, 0, count).await?;
            self.cursors[2] = tracks.iter().max().map_or(self.cursors[2], |last| last.0);
        }
        writing.commit().await?;
        self.library.playables(&tracks).await
    }

    async fn in_turn(&mut self, writing: &mut Writing, count: u32) -> Result<Vec<TrackId>> {
        let mut tracks = Vec::new();
        for (turn, (condition, table)) in TURNS.into_iter().enumerate() {
            let left = count - tracks.len() as u32;
            let claimed = self.claim(writing, condition, self.cursors[turn], left).await?;
            if claimed.len() < left as usize {
                self.cursors[turn] = writing.last_id(table).await?;
            } else if let Some(last) = claimed.iter().max().filter(|_| table == "tracks") {
                self.cursors[turn] = last.0;
            }
            tracks.extend(claimed);
        }
        Ok(tracks)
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

    async fn claim(
        &self,
        writing: &mut Writing,
        condition: &str,
        after: u32,
        count: u32,
    ) -> Result<Vec<TrackId>> {
        let claim = format!(
            "INSERT INTO claims (track_id, encoder, version, holder)
             SELECT id, ?1, ?2, ?3 FROM {PENDING} AND {condition}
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
