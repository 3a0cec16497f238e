//! The tracks in a playlist: adding, saving and reordering them, and taking such a change back.

use std::collections::{HashMap, HashSet};

use segue_domain::{Change, PlaylistId, ProfileId, RecordingId, TrackId, put_back};
use serde::{Deserialize, Serialize};
use sqlx::types::Json;

use super::{Reversal, playlists};
use crate::{Error, Library, Result, store::Writing};

/// A playlist's entries before and after one change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct EntriesChange {
    playlist: PlaylistId,
    before: Vec<TrackId>,
    after: Vec<TrackId>,
}

/// What tells entries apart: a recording, and how often the list has held it so far.
type Key = (RecordingId, u32);

impl Library {
    pub async fn add_to_playlist(&self, id: PlaylistId, tracks: &[TrackId]) -> Result<()> {
        let mut writing = self.write().await?;
        append(&mut writing, id, tracks).await?;
        writing.commit().await
    }

    /// Reorders or removes entries. Those that [`Library::playlist_tracks`] omits are kept, at the
    /// end, for the day that their tracks come back.
    pub async fn set_playlist_tracks(
        &self,
        id: PlaylistId,
        tracks: &[TrackId],
    ) -> Result<Reversal> {
        let mut writing = self.write().await?;
        let hidden = sqlx::query_scalar(
            "SELECT json_group_array(track_id ORDER BY position)
             FROM playlist_entries CROSS JOIN stand_ins USING (track_id)
             WHERE playlist_id = ? AND stand_in IS NULL
               AND track_id NOT IN (SELECT value FROM json_each(?))",
        );
        let Json(hidden): Json<Vec<TrackId>> =
            hidden.bind(id.0).bind(Json(tracks)).fetch_one(writing.db()).await?;
        let before = read(&mut writing, id).await?;
        let after = [tracks, &hidden].concat();
        replace(&mut writing, id, &after).await?;
        writing.commit().await?;
        Ok(Reversal::Entries(EntriesChange { playlist: id, before, after }))
    }

    pub(super) async fn reverse_entries(&self, change: EntriesChange) -> Result<()> {
        let mut writing = self.write().await?;
        writing.require("playlist", [change.playlist.0]).await?;
        change.reverse(&mut writing).await?;
        writing.commit().await
    }
}

impl EntriesChange {
    /// Keeps whatever else has been done to the playlist since. One that has gone is left so.
    pub(super) async fn reverse(self, writing: &mut Writing) -> Result<()> {
        let present = read(writing, self.playlist).await?;
        let restored = if present == self.after {
            self.before
        } else {
            let before = keyed(writing, &self.before).await?;
            let after = keyed(writing, &self.after).await?;
            without_change(keyed(writing, &present).await?, before, &after)
        };
        match replace(writing, self.playlist, &restored).await {
            Err(Error::NotFound { what: "playlist", .. }) => Ok(()),
            replaced => replaced,
        }
    }
}

/// Drops from `present` what the change added, and puts back what it removed.
fn without_change(
    mut present: Vec<(Key, TrackId)>,
    mut before: Vec<(Key, TrackId)>,
    after: &[(Key, TrackId)],
) -> Vec<TrackId> {
    let former: Vec<Key> = before.iter().map(|entry| entry.0).collect();
    let were_before: HashSet<&Key> = former.iter().collect();
    let were_after: HashSet<&Key> = after.iter().map(|entry| &entry.0).collect();
    present.retain(|(key, _)| were_before.contains(key) || !were_after.contains(key));
    before.retain(|(key, _)| !were_after.contains(key));
    let restored = put_back(present, before, &former, |entry| entry.0);
    restored.into_iter().map(|(_, track)| track).collect()
}

async fn keyed(writing: &mut Writing, tracks: &[TrackId]) -> Result<Vec<(Key, TrackId)>> {
    let rows = sqlx::query_scalar(
        "SELECT json_group_array(json_array(t.recording_id, t.id) ORDER BY wanted.key)
         FROM json_each(?) wanted CROSS JOIN tracks t ON t.id = wanted.value",
    );
    let Json(rows): Json<Vec<(RecordingId, TrackId)>> =
        rows.bind(Json(tracks)).fetch_one(writing.db()).await?;
    let mut counts = HashMap::new();
    let entries = rows.into_iter().map(|(recording, track)| {
        let count = counts.entry(recording).or_insert(0);
        *count += 1;
        ((recording, *count), track)
    });
    Ok(entries.collect())
}

/// Adds to the default collection the recordings that it lacks.
pub(super) async fn save(
    writing: &mut Writing,
    profile: ProfileId,
    tracks: &[TrackId],
) -> Result<Option<EntriesChange>> {
    if tracks.is_empty() {
        return Ok(None);
    }
    let playlist = match playlists::default_of(writing, profile).await? {
        Some(playlist) => playlist,
        None => playlists::create_default(writing, profile).await?,
    };
    let before = read(writing, playlist).await?;
    let held = keyed(writing, &before).await?;
    let mut held: HashSet<_> = held.into_iter().map(|((recording, _), _)| recording).collect();
    let mut new = keyed(writing, tracks).await?;
    new.retain(|((recording, _), _)| held.insert(*recording));
    let new: Vec<_> = new.into_iter().map(|(_, track)| track).collect();
    append(writing, playlist, &new).await?;
    let after = [&before[..], &new].concat();
    Ok(Some(EntriesChange { playlist, before, after }))
}

/// Takes every copy of these tracks out of the default collection.
pub(super) async fn unsave(
    writing: &mut Writing,
    profile: ProfileId,
    tracks: &[TrackId],
) -> Result<Option<EntriesChange>> {
    let Some(playlist) = playlists::default_of(writing, profile).await? else { return Ok(None) };
    let before = read(writing, playlist).await?;
    let unsave = sqlx::query(
        "DELETE FROM playlist_entries WHERE playlist_id = ? AND track_id IN (
             SELECT copy.id FROM json_each(?) wanted CROSS JOIN tracks t ON t.id = wanted.value
             CROSS JOIN tracks copy ON copy.recording_id = t.recording_id)",
    );
    unsave.bind(playlist.0).bind(Json(tracks)).execute(writing.db()).await?;
    writing.log(Change::Playlists);
    let after = read(writing, playlist).await?;
    Ok(Some(EntriesChange { playlist, before, after }))
}

/// The entries as they are stored, those that have left the library too.
pub(super) async fn read(writing: &mut Writing, id: PlaylistId) -> Result<Vec<TrackId>> {
    let tracks = sqlx::query_scalar(
        "SELECT json_group_array(track_id ORDER BY position) FROM playlist_entries WHERE playlist_id = ?",
    );
    let Json(tracks) = tracks.bind(id.0).fetch_one(writing.db()).await?;
    Ok(tracks)
}

async fn replace(writing: &mut Writing, id: PlaylistId, tracks: &[TrackId]) -> Result<()> {
    let clear = sqlx::query("DELETE FROM playlist_entries WHERE playlist_id = ?");
    clear.bind(id.0).execute(writing.db()).await?;
    append(writing, id, tracks).await
}

pub(super) async fn append(
    writing: &mut Writing,
    id: PlaylistId,
    tracks: &[TrackId],
) -> Result<()> {
    writing.require("track", tracks.iter().map(|track| track.0)).await?;
    let playlist = sqlx::query_as(
        "SELECT plan IS NOT NULL,
             (SELECT coalesce(max(position) + 1, 0) FROM playlist_entries WHERE playlist_id = ?1)
         FROM playlists WHERE id = ?1",
    );
    let playlist: Option<(bool, u32)> = playlist.bind(id.0).fetch_optional(writing.db()).await?;
    let (live, end) = playlist.ok_or(Error::NotFound { what: "playlist", id: id.0 })?;
    if live {
        return Err(Error::Refused(
            "a live collection chooses its own tracks; pick another".into(),
        ));
    }
    let entries: Vec<_> =
        (end..).zip(tracks).map(|(position, track)| (id, position, track)).collect();
    let append = "INSERT INTO playlist_entries (playlist_id, position, track_id)
        SELECT value->>0, value->>1, value->>2 FROM jsonb_each(?1)";
    writing.log(Change::Playlists);
    writing.for_all(append, &entries).await
}
