//! Deleting a row so that it can be put back whole, whatever columns its table has come to have.

use sqlx::{AssertSqlSafe, types::Json};

use super::Writing;
use crate::{Error, Result};

/// A row's values by column. Its table may hold no blob.
pub type DeletedRow = serde_json::Map<String, serde_json::Value>;

impl Writing {
    /// Deletes a row, and returns it. The table is the plural of `what`.
    pub async fn take_row(&mut self, what: &'static str, id: u32) -> Result<DeletedRow> {
        let columns = sqlx::query_scalar("SELECT name FROM pragma_table_info(? || 's')");
        let columns: Vec<String> = columns.bind(what).fetch_all(self.db()).await?;
        let pairs: Vec<_> = columns.iter().map(|name| format!("'{name}', \"{name}\"")).collect();
        let pairs = pairs.join(", ");
        let take = format!("DELETE FROM {what}s WHERE id = ? RETURNING json_object({pairs})");
        let take = sqlx::query_scalar(AssertSqlSafe(take)).bind(id);
        let row: Option<Json<DeletedRow>> = take.fetch_optional(self.db()).await?;
        Ok(row.ok_or(Error::NotFound { what, id })?.0)
    }

    pub async fn put_row_back(&mut self, what: &'static str, row: &DeletedRow) -> Result<()> {
        let columns: Vec<_> = row.keys().map(|name| format!("\"{name}\"")).collect();
        let values: Vec<_> = row.keys().map(|name| format!("?1->>'{name}'")).collect();
        let put =
            format!("INSERT INTO {what}s ({}) VALUES ({})", columns.join(", "), values.join(", "));
        sqlx::query(AssertSqlSafe(put)).bind(Json(row)).execute(self.db()).await?;
        Ok(())
    }
}
