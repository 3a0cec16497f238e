//! Joins tracks that sound the same.

use segue_domain::{Change, ProfileId, Soundprint, TrackId};
use serde::{Deserialize, Serialize};
use sqlx::{SqliteConnection, types::Json};

use crate::{Library, Result, store::Writing};

/// A track's fingerprint, and the keys under which its copies will be found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Print {
    pub bytes: Vec<u8>,
    pub keys: Vec<u32>,
}

/// Keeps the print, and joins the track to those within a second of its length that are `alike`.
pub(super) async fn join_copies(
    writing: &mut Writing,
    track: TrackId,
    print: &Print,
    seconds: f64,
    alike: fn(&[u8], &[u8]) -> bool,
) -> Result<()> {
    let keep = sqlx::query(
        "REPLACE INTO fingerprints SELECT id, ?2 FROM tracks WHERE id = ?1;
         INSERT OR IGNORE INTO fingerprint_keys SELECT value, ?4, ?1 FROM json_each(?3)",
    );
    let keep = keep.bind(track.0).bind(&print.bytes).bind(Json(&print.keys)).bind(seconds as i64);
    keep.execute(writing.db()).await?;
    let mut group = copies(writing.db(), print, seconds, alike).await?;
    group.retain(|copy| *copy != track);
    group.push(track);
    if group.len() > 1 { join(writing, &group).await } else { Ok(()) }
}

impl Library {
    pub async fn soundprints(&self, tracks: &[TrackId]) -> Result<Vec<(TrackId, Soundprint)>> {
        let rows = sqlx::query_as(
            "SELECT t.id, f.hash || '/' || t.part, print, coalesce(decoded_s, stated_s, 0.0)
             FROM json_each(?) wanted CROSS JOIN tracks t ON t.id = wanted.value
             CROSS JOIN files f ON f.id = t.file_id LEFT JOIN fingerprints ON track_id = t.id",
        );
        let rows = rows.bind(Json(tracks)).fetch_all(&self.readers).await?.into_iter();
        Ok(rows
            .map(|(id, audio, print, seconds)| (TrackId(id), Soundprint { audio, print, seconds }))
            .collect())
    }

    /// Those whose [`Soundprint::audio`] this is.
    pub async fn tracks_with_audio(&self, audio: &str) -> Result<Vec<TrackId>> {
        let (hash, part) = audio.split_once('/').unwrap_or_default();
        let ids = sqlx::query_scalar(
            "SELECT t.id FROM files f JOIN tracks t ON t.file_id = f.id WHERE hash = ? AND part = ?",
        );
        Ok(ids
            .bind(hash)
            .bind(part)
            .fetch_all(&self.readers)
            .await?
            .into_iter()
            .map(TrackId)
            .collect())
    }

    /// The tracks, listed or not, that a sound from outside the library is a copy of.
    pub async fn copies_of(
        &self,
        print: &Print,
        seconds: f64,
        alike: fn(&[u8], &[u8]) -> bool,
    ) -> Result<Vec<TrackId>> {
        copies(&mut *self.readers.acquire().await?, print, seconds, alike).await
    }
}

async fn copies(
    db: &mut SqliteConnection,
    print: &Print,
    seconds: f64,
    alike: fn(&[u8], &[u8]) -> bool,
) -> Result<Vec<TrackId>> {
    let near = sqlx::query_as(
        "SELECT track_id, print FROM fingerprints WHERE track_id IN (
             SELECT track_id FROM json_each(?1) wanted CROSS JOIN fingerprint_keys k
             WHERE k.key = wanted.value AND seconds BETWEEN ?2 - 1 AND ?2 + 1)",
    );
    let near: Vec<(u32, Vec<u8>)> =
        near.bind(Json(&print.keys)).bind(seconds as i64).fetch_all(db).await?;
    Ok(near
        .iter()
        .filter(|(_, other)| alike(&print.bytes, other))
        .map(|&(id, _)| TrackId(id))
        .collect())
}

/// Makes the group, with the copies that its tracks already have, one recording. Likes, plays and
/// playlist entries then hold for all of it.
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
