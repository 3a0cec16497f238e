//! Joins tracks that sound the same.

use segue_domain::{Change, ProfileId, TrackId};
use sqlx::types::Json;

use crate::{Library, Result, store::Writing};

impl Library {
    /// Makes each group, with the copies that its tracks already have, one recording. Likes, plays
    /// and playlist entries then hold for all of it.
    pub async fn join_recordings(&self, groups: &[Vec<TrackId>]) -> Result<()> {
        let mut writing = self.write().await?;
        for group in groups {
            join(&mut writing, group).await?;
        }
        writing.commit().await
    }
}

pub(crate) async fn join(writing: &mut Writing, group: &[TrackId]) -> Result<()> {
    let moved: Vec<u32> = sqlx::query_scalar(
        "WITH joined AS MATERIALIZED (
             SELECT recording_id AS id FROM tracks WHERE id IN (SELECT value FROM json_each(?)))
         UPDATE tracks SET recording_id = (SELECT min(id) FROM joined)
         WHERE recording_id IN joined AND recording_id != (SELECT min(id) FROM joined)
         RETURNING id",
    )
    .bind(Json(group))
    .fetch_all(writing.db())
    .await?;
    if moved.is_empty() {
        return Ok(());
    }
    let profiles = sqlx::query_scalar("SELECT id FROM profiles").fetch_all(writing.db()).await?;
    for profile in profiles {
        writing.log(Change::Taste(ProfileId(profile)));
    }
    writing.log_tracks(moved);
    Ok(())
}
