//! Memory travels inside another SQLite file, so that a backup stays one file.

use std::path::Path;

use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};

use super::{Memory, SCHEMA, options};
use crate::{Error, Result};

const TABLES: [&str; 5] = ["spaces", "items", "edges", "requests", "operations"];

impl Memory {
    /// Adds every space to the database at `file`, as tables named `memory_…`.
    pub async fn copy_into(&self, file: &Path) -> Result<()> {
        let copy = |name: &str, rows: &str| {
            format!(
                "DROP TABLE IF EXISTS other.memory_{name}; CREATE TABLE other.memory_{name} AS {rows};"
            )
        };
        let mut script =
            copy("version", "SELECT max(version) AS version FROM main._sqlx_migrations");
        script.extend(TABLES.map(|table| copy(table, &format!("SELECT * FROM main.{table}"))));
        run(self.beside(file).await?, script).await
    }

    /// Fails if [`Self::restore_from`] would refuse the file.
    pub async fn check_copy(file: &Path) -> Result<bool> {
        let mut connection = options(file).read_only(true).immutable(true).connect().await?;
        let holds =
            sqlx::query_scalar("SELECT count(*) FROM sqlite_schema WHERE name = 'memory_version'");
        if !holds.fetch_one(&mut connection).await? {
            return Ok(false);
        }
        let version: i64 = sqlx::query_scalar("SELECT version FROM memory_version")
            .fetch_one(&mut connection)
            .await?;
        if SCHEMA.iter().all(|known| known.version < version) {
            Err(Error::NeedsNewerSegue)
        } else {
            Ok(true)
        }
    }

    /// Replaces every space with those that `file` holds, which may be none.
    pub async fn restore_from(&self, file: &Path) -> Result<()> {
        let mut script =
            String::from("DELETE FROM main.spaces; UPDATE clock SET revision = revision + 1;");
        if Self::check_copy(file).await? {
            script.extend(TABLES.map(|table| {
                format!("INSERT INTO main.{table} SELECT * FROM other.memory_{table};")
            }));
        }
        script +=
            "UPDATE main.spaces SET (revision, erased) = (SELECT revision, revision FROM clock);
                   UPDATE main.items SET revision = 1; UPDATE main.edges SET revision = 1;";
        run(self.beside(file).await?, script).await
    }

    async fn beside(&self, file: &Path) -> Result<SqliteConnection> {
        self.pools().await?;
        let mut connection = options(&self.0.path).connect().await?;
        sqlx::query("ATTACH ? AS other")
            .bind(file.to_string_lossy())
            .execute(&mut connection)
            .await?;
        Ok(connection)
    }
}

async fn run(mut connection: SqliteConnection, script: String) -> Result<()> {
    sqlx::raw_sql(AssertSqlSafe(format!("BEGIN; {script} COMMIT;")))
        .execute(&mut connection)
        .await?;
    Ok(connection.close().await?)
}
