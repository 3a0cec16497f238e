//! Small JSON values by key. Their shapes belong to whoever stores them.

use segue_domain::Change;
use segue_sqlite::DatabaseFile;
use serde::{Serialize, de::DeserializeOwned};
use sqlx::{Connection, SqliteExecutor, types::Json};

use super::Writing;
use crate::{Library, Result};

impl Library {
    pub async fn setting<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        read(&self.readers, "settings", key).await
    }

    /// Every setting that has been set, by key.
    pub async fn settings(&self) -> Result<Vec<(String, serde_json::Value)>> {
        let all = "SELECT key, value FROM stored_values WHERE shelf = 'settings' ORDER BY key";
        Ok(sqlx::query_as(all).fetch_all(&self.readers).await?)
    }

    /// Tells every process, through [`Change::Settings`].
    pub async fn set_setting<T: Serialize + Sync>(&self, key: &str, value: &T) -> Result<()> {
        self.put("settings", key, value).await?.commit_as(Change::Settings).await
    }

    /// Goes back to the default, and tells every process.
    pub async fn remove_setting(&self, key: &str) -> Result<()> {
        let mut writing = self.write().await?;
        let remove = sqlx::query("DELETE FROM stored_values WHERE shelf = 'settings' AND key = ?");
        remove.bind(key).execute(writing.db()).await?;
        writing.commit_as(Change::Settings).await
    }

    pub async fn state<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>> {
        read(&self.readers, "state", key).await
    }

    /// Reads the state of a library that is not open, and does not migrate it.
    pub async fn state_in<T: DeserializeOwned>(
        database: &DatabaseFile,
        key: &str,
    ) -> Result<Option<T>> {
        let mut connection = database.connect().await?;
        let value = read(&mut connection, "state", key).await;
        connection.close().await?;
        value
    }

    /// For what changes often and concerns no other process, such as the player's position.
    pub async fn set_state<T: Serialize + Sync>(&self, key: &str, value: &T) -> Result<()> {
        self.put("state", key, value).await?.commit().await
    }

    pub(crate) async fn put<T: Serialize + Sync>(
        &self,
        shelf: &str,
        key: &str,
        value: &T,
    ) -> Result<Writing> {
        let mut writing = self.write().await?;
        let put = sqlx::query("REPLACE INTO stored_values (shelf, key, value) VALUES (?, ?, ?)");
        put.bind(shelf).bind(key).bind(Json(value)).execute(writing.db()).await?;
        Ok(writing)
    }
}

async fn read<T: DeserializeOwned>(
    db: impl SqliteExecutor<'_>,
    shelf: &str,
    key: &str,
) -> Result<Option<T>> {
    let value = sqlx::query("SELECT value FROM stored_values WHERE shelf = ? AND key = ?");
    let row = value.bind(shelf).bind(key).fetch_optional(db).await?;
    let value = row.map(|row| sqlx::Row::try_get::<Json<T>, _>(&row, 0)).transpose()?;
    Ok(value.map(|Json(value)| value))
}
