//! Playlists, which the window calls collections. A live one holds a plan instead of tracks.

use segue_domain::{Change, MessageId, Plan, PlaylistId, ProfileId, Timestamp, TrackId};
use serde::Serialize;
use specta::Type;
use sqlx::{AssertSqlSafe, types::Json};

use crate::{
    Error, Library, Result,
    store::{
        Writing,
        columns::{self, now},
    },
};

const DEFAULT_NAME: &str = "Saved";

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Playlist {
    pub id: PlaylistId,
    pub name: String,
    /// Where saved tracks go. It is made by the first save.
    pub is_default: bool,
    pub plan: Option<Plan>,
    pub tracks: u32,
    pub duration_s: f64,
    /// Its first track.
    pub cover: Option<TrackId>,
    pub created_at: Timestamp,
}

impl Library {
    /// In the listener's order.
    pub async fn playlists(&self, profile: ProfileId) -> Result<Vec<Playlist>> {
        self.playlists_where("profile_id", profile.0).await
    }

    pub async fn playlist(&self, id: PlaylistId) -> Result<Playlist> {
        let playlist = self.playlists_where("id", id.0).await?.pop();
        playlist.ok_or(Error::NotFound { what: "playlist", id: id.0 })
    }

    /// An entry whose file is gone gives an available copy of its recording, if there is one. An
    /// entry that has left the library is omitted.
    pub async fn playlist_tracks(&self, id: PlaylistId) -> Result<Vec<TrackId>> {
        let tracks = sqlx::query_scalar(
            "SELECT (SELECT json_group_array(stand_in ORDER BY e.position)
                     FROM playlist_entries e CROSS JOIN stand_ins USING (track_id)
                     WHERE playlist_id = p.id AND stand_in IS NOT NULL)
             FROM playlists p WHERE id = ?",
        );
        let tracks = tracks.bind(id.0).fetch_optional(&self.readers).await?;
        tracks.map(|Json(tracks)| tracks).ok_or(Error::NotFound { what: "playlist", id: id.0 })
    }

    pub async fn create_playlist(
        &self,
        profile: ProfileId,
        name: &str,
        tracks: &[TrackId],
    ) -> Result<PlaylistId> {
        let mut writing = self.write().await?;
        let id = create(&mut writing, profile, name, None).await?;
        append(&mut writing, id, tracks).await?;
        writing.commit().await?;
        Ok(id)
    }

    pub async fn create_live_playlist(
        &self,
        profile: ProfileId,
        name: &str,
        plan: &Plan,
    ) -> Result<PlaylistId> {
        let mut writing = self.write().await?;
        // What memory added is worked out afresh, and its words must not outlive it here.
        let plan = Plan { remembered: Vec::new(), question: None, ..plan.clone() };
        let id = create(&mut writing, profile, name, Some(&plan)).await?;
        writing.commit_as(Change::Playlists).await?;
        Ok(id)
    }

    /// Notes that a playlist was saved from the answer to a message, so that removal reaches it.
    pub async fn set_playlist_source(&self, id: PlaylistId, source: MessageId) -> Result<()> {
        let mut writing = self.write().await?;
        let set = sqlx::query(
            "UPDATE playlists SET message_id = (
                 SELECT m.id FROM messages m WHERE m.id = ? AND m.profile_id = playlists.profile_id)
             WHERE id = ?",
        );
        set.bind(source.0).bind(id.0).execute(writing.db()).await?;
        writing.commit().await
    }

    pub async fn add_to_playlist(&self, id: PlaylistId, tracks: &[TrackId]) -> Result<()> {
        let mut writing = self.write().await?;
        append(&mut writing, id, tracks).await?;
        writing.commit().await
    }

    /// Reorders or removes entries. Those that [`Library::playlist_tracks`] omits are kept, at the
    /// end, for the day that their tracks come back.
    pub async fn set_playlist_tracks(&self, id: PlaylistId, tracks: &[TrackId]) -> Result<()> {
        let mut writing = self.write().await?;
        let hidden = sqlx::query_scalar(
            "SELECT json_group_array(track_id ORDER BY position)
             FROM playlist_entries CROSS JOIN stand_ins USING (track_id)
             WHERE playlist_id = ? AND stand_in IS NULL
               AND track_id NOT IN (SELECT value FROM json_each(?))",
        );
        let Json(hidden): Json<Vec<TrackId>> =
            hidden.bind(id.0).bind(Json(tracks)).fetch_one(writing.db()).await?;
        let clear = sqlx::query("DELETE FROM playlist_entries WHERE playlist_id = ?");
        clear.bind(id.0).execute(writing.db()).await?;
        append(&mut writing, id, &[tracks, &hidden].concat()).await?;
        writing.commit().await
    }

    pub async fn rename_playlist(&self, id: PlaylistId, name: &str) -> Result<()> {
        let name = columns::name("collection's name", name)?;
        let mut writing = self.write().await?;
        writing.require("playlist", [id.0]).await?;
        let rename = sqlx::query("UPDATE playlists SET name = ? WHERE id = ?");
        rename.bind(name).bind(id.0).execute(writing.db()).await?;
        writing.commit_as(Change::Playlists).await
    }

    /// Puts these first, in this order.
    pub async fn reorder_playlists(&self, order: &[PlaylistId]) -> Result<()> {
        let mut writing = self.write().await?;
        let reorder = "UPDATE playlists SET position = position + json_array_length(?1);
            UPDATE playlists SET position = wanted.key FROM json_each(?1) wanted
            WHERE playlists.id = wanted.value";
        writing.for_all(reorder, order).await?;
        writing.commit_as(Change::Playlists).await
    }

    pub async fn delete_playlist(&self, id: PlaylistId) -> Result<()> {
        let mut writing = self.write().await?;
        writing.require("playlist", [id.0]).await?;
        sqlx::query("DELETE FROM playlists WHERE id = ?").bind(id.0).execute(writing.db()).await?;
        writing.commit_as(Change::Playlists).await
    }

    async fn playlists_where(&self, column: &'static str, value: u32) -> Result<Vec<Playlist>> {
        // Beside `min`, SQLite takes `t.id` from the row that has the minimum.
        let sql = format!(
            "SELECT p.id, p.name, p.is_default, p.plan, p.created_at,
                 (SELECT json_array(count(*), total(t.duration_s), t.id, min(e.position))
                  FROM playlist_entries e CROSS JOIN stand_ins s USING (track_id)
                  CROSS JOIN listed_tracks t ON t.id = s.stand_in WHERE e.playlist_id = p.id)
             FROM playlists p WHERE p.{column} = ? ORDER BY p.position, p.id"
        );
        type Entries = Json<(u32, f64, Option<TrackId>, Option<u32>)>;
        type Row = (u32, String, bool, Option<Json<Plan>>, i64, Entries);
        let rows: Vec<Row> =
            sqlx::query_as(AssertSqlSafe(sql)).bind(value).fetch_all(&self.readers).await?;
        let playlists =
            rows.into_iter().map(|(id, name, is_default, plan, created_at, entries)| {
                let (tracks, duration_s, cover, _) = entries.0;
                let (plan, created_at) = (plan.map(|Json(plan)| plan), Timestamp(created_at));
                Playlist {
                    id: PlaylistId(id),
                    name,
                    is_default,
                    plan,
                    tracks,
                    duration_s,
                    cover,
                    created_at,
                }
            });
        Ok(playlists.collect())
    }
}

/// Adds to the default collection the recordings that it lacks.
pub(super) async fn save(
    writing: &mut Writing,
    profile: ProfileId,
    tracks: &[TrackId],
) -> Result<()> {
    if tracks.is_empty() {
        return Ok(());
    }
    let default =
        sqlx::query_scalar("SELECT id FROM playlists WHERE profile_id = ? AND is_default");
    let id = match default.bind(profile.0).fetch_optional(writing.db()).await? {
        Some(id) => PlaylistId(id),
        None => {
            let id = create(writing, profile, DEFAULT_NAME, None).await?;
            let mark =
                sqlx::query("UPDATE playlists SET is_default = TRUE, position = -1 WHERE id = ?");
            mark.bind(id.0).execute(writing.db()).await?;
            id
        }
    };
    let new = sqlx::query_scalar(
        "SELECT json_group_array(id ORDER BY first) FROM (
             SELECT t.id, min(wanted.key) AS first
             FROM json_each(?) wanted CROSS JOIN tracks t ON t.id = wanted.value
             WHERE t.recording_id NOT IN (
                 SELECT recording_id FROM playlist_entries CROSS JOIN tracks ON id = track_id
                 WHERE playlist_id = ?)
             GROUP BY t.recording_id)",
    );
    let Json(new): Json<Vec<TrackId>> =
        new.bind(Json(tracks)).bind(id.0).fetch_one(writing.db()).await?;
    append(writing, id, &new).await
}

async fn create(
    writing: &mut Writing,
    profile: ProfileId,
    name: &str,
    plan: Option<&Plan>,
) -> Result<PlaylistId> {
    let name = columns::name("collection's name", name)?;
    writing.require("profile", [profile.0]).await?;
    let create = sqlx::query_scalar(
        "INSERT INTO playlists (profile_id, name, plan, created_at, position)
         VALUES (?, ?, ?, ?, (SELECT coalesce(max(position) + 1, 0) FROM playlists)) RETURNING id",
    );
    let create = create.bind(profile.0).bind(name).bind(plan.map(Json)).bind(now().0);
    Ok(PlaylistId(create.fetch_one(writing.db()).await?))
}

async fn append(writing: &mut Writing, id: PlaylistId, tracks: &[TrackId]) -> Result<()> {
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
