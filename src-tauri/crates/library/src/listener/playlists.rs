//! Playlists, which the window calls collections. A live one holds a plan instead of tracks.

use segue_domain::{Change, MessageId, Plan, PlaylistId, ProfileId, Timestamp, TrackId};
use serde::{Deserialize, Serialize};
use specta::Type;
use sqlx::{AssertSqlSafe, types::Json};

use super::{Reversal, playlist_entries};
use crate::{
    Error, Library, Result,
    store::{
        DeletedRow, Writing,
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

/// All that a playlist was, to put it back.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DeletedPlaylist {
    id: PlaylistId,
    row: DeletedRow,
    tracks: Vec<TrackId>,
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

    /// Fails as for a playlist that does not exist, unless it is the profile's.
    pub async fn require_own_playlist(&self, profile: ProfileId, id: PlaylistId) -> Result<()> {
        let own = sqlx::query("SELECT 1 FROM playlists WHERE id = ? AND profile_id = ?");
        let own = own.bind(id.0).bind(profile.0).fetch_optional(&self.readers).await?;
        own.map(drop).ok_or(Error::NotFound { what: "playlist", id: id.0 })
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
        playlist_entries::append(&mut writing, id, tracks).await?;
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

    pub async fn rename_playlist(&self, id: PlaylistId, name: &str) -> Result<Reversal> {
        let name = columns::name("collection's name", name)?;
        let mut writing = self.write().await?;
        writing.require("playlist", [id.0]).await?;
        let before = sqlx::query_scalar("SELECT name FROM playlists WHERE id = ?");
        let before = before.bind(id.0).fetch_one(writing.db()).await?;
        let rename = sqlx::query("UPDATE playlists SET name = ? WHERE id = ?");
        rename.bind(name).bind(id.0).execute(writing.db()).await?;
        writing.commit_as(Change::Playlists).await?;
        Ok(Reversal::PlaylistName { playlist: id, before })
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

    pub async fn delete_playlist(&self, id: PlaylistId) -> Result<Reversal> {
        let mut writing = self.write().await?;
        let tracks = playlist_entries::read(&mut writing, id).await?;
        let row = writing.take_row("playlist", id.0).await?;
        writing.commit_as(Change::Playlists).await?;
        Ok(Reversal::DeletedPlaylist(DeletedPlaylist { id, row, tracks }))
    }

    /// Puts it back under its id and in its place. The default collection takes in what has been
    /// saved since.
    pub(super) async fn undelete_playlist(
        &self,
        profile: ProfileId,
        DeletedPlaylist { id, row, tracks }: DeletedPlaylist,
    ) -> Result<()> {
        let mut writing = self.write().await?;
        let was_default = row.get("is_default").is_some_and(|is_default| *is_default == 1);
        let mut saved_since = Vec::new();
        if let Some(successor) = default_of(&mut writing, profile).await?.filter(|_| was_default) {
            saved_since = playlist_entries::read(&mut writing, successor).await?;
            writing.take_row("playlist", successor.0).await?;
        }
        writing.put_row_back("playlist", &row).await?;
        if !tracks.is_empty() {
            playlist_entries::append(&mut writing, id, &tracks).await?;
        }
        playlist_entries::save(&mut writing, profile, &saved_since).await?;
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

/// The collection that saved tracks go to, once there is one.
pub(super) async fn default_of(
    writing: &mut Writing,
    profile: ProfileId,
) -> Result<Option<PlaylistId>> {
    let id = sqlx::query_scalar("SELECT id FROM playlists WHERE profile_id = ? AND is_default");
    Ok(id.bind(profile.0).fetch_optional(writing.db()).await?.map(PlaylistId))
}

pub(super) async fn create_default(
    writing: &mut Writing,
    profile: ProfileId,
) -> Result<PlaylistId> {
    let id = create(writing, profile, DEFAULT_NAME, None).await?;
    let mark = sqlx::query("UPDATE playlists SET is_default = TRUE, position = -1 WHERE id = ?");
    mark.bind(id.0).execute(writing.db()).await?;
    Ok(id)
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
