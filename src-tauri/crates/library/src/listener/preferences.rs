//! The preferences that always hold, as the Profile page and Neo4j show them. Memory is their record.

use segue_domain::{Change, Preference, ProfileId};
use sqlx::types::Json;

use crate::{
    Error, Library, Result,
    store::{Writing, columns},
};

const MOST_PREFERENCES: usize = 5000;

impl Library {
    /// In the order that they were stated.
    pub async fn preferences(&self, profile: ProfileId) -> Result<Vec<Preference>> {
        let all = sqlx::query_scalar(
            "SELECT json_group_array(
                 json_object('subject', json(subject), 'value', value, 'stance', stance) ORDER BY id)
             FROM preferences WHERE profile_id = ?",
        );
        let Json(all) = all.bind(profile.0).fetch_one(&self.readers).await?;
        Ok(all)
    }

    /// Those that stand, and those that stood when they were last settled.
    pub async fn preferences_and_settled(
        &self,
        profile: ProfileId,
    ) -> Result<(Vec<Preference>, Vec<Preference>)> {
        loop {
            let settled = self.state(&settled_key(profile)).await?;
            let standing = self.preferences(profile).await?;
            // Another process may have settled them between the two reads.
            if settled == self.state(&settled_key(profile)).await? {
                return Ok((standing, settled.unwrap_or_default()));
            }
        }
    }

    /// As [`Self::set_preferences`], for those that memory already holds.
    pub async fn settle_preferences(
        &self,
        profile: ProfileId,
        preferences: &[Preference],
    ) -> Result<()> {
        let mut writing = self.replace_preferences(profile, preferences).await?;
        let keep =
            sqlx::query("REPLACE INTO stored_values (shelf, key, value) VALUES ('state', ?, ?)");
        keep.bind(settled_key(profile)).bind(Json(preferences)).execute(writing.db()).await?;
        writing.commit_as(Change::Taste(profile)).await
    }

    /// Replaces all of them. Where two are about the same thing, the later holds.
    pub async fn set_preferences(
        &self,
        profile: ProfileId,
        preferences: &[Preference],
    ) -> Result<()> {
        self.replace_preferences(profile, preferences)
            .await?
            .commit_as(Change::Taste(profile))
            .await
    }

    async fn replace_preferences(
        &self,
        profile: ProfileId,
        preferences: &[Preference],
    ) -> Result<Writing> {
        if preferences.len() > MOST_PREFERENCES {
            let limit = format!("a profile can have at most {MOST_PREFERENCES} preferences");
            return Err(Error::Refused(limit));
        }
        let stated = preferences.iter().filter(|preference| !preference.value.trim().is_empty());
        let rows = stated.map(|Preference { subject, value, stance }| {
            Ok((profile, subject, columns::name("preference", value)?, stance))
        });
        let rows = rows.collect::<Result<Vec<_>>>()?;
        let mut writing = self.write().await?;
        writing.require("profile", [profile.0]).await?;
        let clear = sqlx::query("DELETE FROM preferences WHERE profile_id = ?");
        clear.bind(profile.0).execute(writing.db()).await?;
        let insert = "REPLACE INTO preferences (profile_id, subject, value, stance)
            SELECT value->>0, value->1, value->>2, value->>3 FROM jsonb_each(?1)";
        writing.for_all(insert, &rows).await?;
        Ok(writing)
    }
}

pub(super) fn settled_key(profile: ProfileId) -> String {
    format!("preferences:{profile}")
}
