//! A write transaction, with the changes that it will log.

use std::collections::BTreeMap;

use segue_domain::{Change, TrackId};
use serde::Serialize;
use sqlx::{AssertSqlSafe, Sqlite, SqliteConnection, Transaction, types::Json};
use tokio::sync::watch;

use super::{Library, changes};
use crate::{Error, Result};

/// Dropped without [`Writing::commit`], it leaves no trace.
pub(crate) struct Writing {
    transaction: Transaction<'static, Sqlite>,
    changes: BTreeMap<&'static str, Vec<u32>>,
    written: watch::Sender<()>,
}

impl Library {
    pub(crate) async fn write(&self) -> Result<Writing> {
        // A deferred transaction that reads and then writes fails at once if another process wrote
        // in between. An immediate one waits its turn.
        let transaction = self.writer.begin_with("BEGIN IMMEDIATE").await?;
        Ok(Writing { transaction, changes: BTreeMap::new(), written: self.written.clone() })
    }
}

impl Writing {
    pub fn db(&mut self) -> &mut SqliteConnection {
        &mut self.transaction
    }

    pub fn log(&mut self, change: Change) {
        let (kind, id) = changes::encode(change);
        self.changes.entry(kind).or_default().extend(id);
    }

    pub fn log_tracks(&mut self, tracks: impl IntoIterator<Item = u32>) {
        for track in tracks {
            self.log(Change::Track(TrackId(track)));
        }
    }

    /// Runs a statement that takes all its rows as one JSON array, through `jsonb_each(?1)`. Each
    /// statement costs sqlx a trip to another thread, which is more than most rows cost SQLite.
    pub async fn for_all<T: Serialize + Sync>(
        &mut self,
        sql: &'static str,
        rows: &[T],
    ) -> Result<()> {
        if !rows.is_empty() {
            sqlx::query(sql).bind(Json(rows)).execute(self.db()).await?;
        }
        Ok(())
    }

    /// The last id that `table` gave out. No one else can take the next while this is open.
    pub async fn last_id(&mut self, table: &'static str) -> Result<u32> {
        let last = sqlx::query_scalar("SELECT seq FROM sqlite_sequence WHERE name = ?");
        Ok(last.bind(table).fetch_optional(self.db()).await?.unwrap_or_default())
    }

    /// Fails unless each of `ids` names a row. The table is the plural of `what`.
    pub async fn require(
        &mut self,
        what: &'static str,
        ids: impl IntoIterator<Item = u32>,
    ) -> Result<()> {
        let ids: Vec<u32> = ids.into_iter().collect();
        let unknown = format!(
            "SELECT value FROM json_each(?) WHERE NOT EXISTS (SELECT 1 FROM {what}s WHERE id = value)"
        );
        let unknown = sqlx::query_scalar(AssertSqlSafe(unknown)).bind(Json(ids));
        match unknown.fetch_optional(self.db()).await? {
            Some(id) => Err(Error::NotFound { what, id }),
            None => Ok(()),
        }
    }

    pub async fn commit(mut self) -> Result<()> {
        let changes: Vec<_> = std::mem::take(&mut self.changes).into_iter().collect();
        let log = "INSERT INTO changes (kind, ids) SELECT value->>0, value->1 FROM jsonb_each(?1)";
        self.for_all(log, &changes).await?;
        self.transaction.commit().await?;
        self.written.send_replace(());
        Ok(())
    }

    pub async fn commit_as(mut self, change: Change) -> Result<()> {
        self.log(change);
        self.commit().await
    }
}
