//! The people who share a library. Each has their own log, preferences, playlists and conversations.

use segue_domain::{Change, ProfileId, fold};
use serde::Serialize;
use specta::Type;

use crate::{Error, Library, Result, store::columns};

/// It is in every library, and cannot be deleted.
pub const DEFAULT_PROFILE: ProfileId = ProfileId(1);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Type)]
pub struct Profile {
    pub id: ProfileId,
    pub name: String,
}

/// What the record knows of a profile's memory.
#[derive(Debug, Clone, PartialEq, Eq, sqlx::FromRow)]
pub struct ProfileState {
    /// It names the profile in every copy of this library, and no profile of another.
    pub uid: String,
    /// Nothing that is said is stored.
    pub paused: bool,
    /// False until [`Library::adopt`] has taken in what an earlier Segue remembered.
    pub adopted: bool,
    /// Differs after any change to the profile's statements, and after any removal.
    pub edition: i64,
}

impl Library {
    pub async fn profile_state(&self, profile: ProfileId) -> Result<ProfileState> {
        let state =
            sqlx::query_as("SELECT uid, paused, adopted, edition FROM profiles WHERE id = ?");
        let state = state.bind(profile.0).fetch_optional(&self.readers).await?;
        state.ok_or(Error::NotFound { what: "profile", id: profile.0 })
    }

    pub async fn profile_with_uid(&self, uid: &str) -> Result<Option<ProfileId>> {
        let id = sqlx::query_scalar("SELECT id FROM profiles WHERE uid = ?").bind(uid);
        Ok(id.fetch_optional(&self.readers).await?.map(ProfileId))
    }

    pub async fn set_paused(&self, profile: ProfileId, paused: bool) -> Result<()> {
        let mut writing = self.write().await?;
        let set = sqlx::query("UPDATE profiles SET paused = ? WHERE id = ?");
        set.bind(paused).bind(profile.0).execute(writing.db()).await?;
        writing.commit_as(Change::Conversations).await
    }

    /// Oldest first.
    pub async fn profiles(&self) -> Result<Vec<Profile>> {
        let rows = sqlx::query_as("SELECT id, name FROM profiles ORDER BY id");
        let rows = rows.fetch_all(&self.readers).await?.into_iter();
        Ok(rows.map(|(id, name)| Profile { id: ProfileId(id), name }).collect())
    }

    /// Names are compared without regard to case or accents.
    pub async fn find_profile(&self, name: &str) -> Result<Option<ProfileId>> {
        let id = sqlx::query_scalar("SELECT id FROM profiles WHERE identity = ?");
        Ok(id.bind(fold::identity(name)).fetch_optional(&self.readers).await?.map(ProfileId))
    }

    /// Makes the profile if it is new.
    pub async fn profile_named(&self, name: &str) -> Result<ProfileId> {
        let name = columns::name("profile's name", name)?;
        if let Some(profile) = self.find_profile(name).await? {
            return Ok(profile);
        }
        let mut writing = self.write().await?;
        let id = sqlx::query_scalar(
            "INSERT INTO profiles (name, identity, uid) VALUES (?, ?, lower(hex(randomblob(8))))
             ON CONFLICT DO UPDATE SET name = name RETURNING id",
        );
        let id = id.bind(name).bind(fold::identity(name)).fetch_one(writing.db()).await?;
        writing.log(Change::Taste(ProfileId(id)));
        writing.commit_as(Change::Settings).await?;
        Ok(ProfileId(id))
    }

    pub async fn rename_profile(&self, profile: ProfileId, name: &str) -> Result<()> {
        let name = columns::name("profile's name", name)?;
        let mut writing = self.write().await?;
        writing.require("profile", [profile.0]).await?;
        let rename =
            sqlx::query("UPDATE OR IGNORE profiles SET name = ?, identity = ? WHERE id = ?");
        let rename = rename.bind(name).bind(fold::identity(name)).bind(profile.0);
        if rename.execute(writing.db()).await?.rows_affected() == 0 {
            return Err(Error::Refused(format!("there is already a profile named \"{name}\"")));
        }
        writing.log(Change::Taste(profile));
        writing.commit_as(Change::Settings).await
    }

    /// Fails unless the profile may be deleted.
    pub fn check_deletable(profile: ProfileId) -> Result<()> {
        if profile == DEFAULT_PROFILE {
            return Err(Error::Refused("the first profile can be renamed, but not deleted".into()));
        }
        Ok(())
    }

    /// Forgets everything that is the profile's own.
    pub async fn delete_profile(&self, profile: ProfileId) -> Result<()> {
        Self::check_deletable(profile)?;
        let mut writing = self.write().await?;
        writing.require("profile", [profile.0]).await?;
        sqlx::query("DELETE FROM profiles WHERE id = ?; DELETE FROM stored_values WHERE key = ?")
            .bind(profile.0)
            .bind(super::adoption::earlier_key(profile))
            .execute(writing.db())
            .await?;
        writing.log(Change::Taste(profile));
        writing.commit_as(Change::Settings).await
    }
}
