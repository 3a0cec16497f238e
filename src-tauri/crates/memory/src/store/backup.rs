//! Memory travels inside another SQLite file, as tables named `memory_…`, so that a backup stays one file.

use segue_sqlite::{DatabaseFile, latest_version, options};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};

use super::{Memory, SCHEMA};
use crate::{Error, Result};

impl Memory {
    /// Adds all that a memory database holds to `backup`.
    pub async fn enclose(memory: &DatabaseFile, backup: &DatabaseFile) -> Result<()> {
        Self::remove_from(backup).await?;
        let mut connection = memory.connect().await?;
        attach(&mut connection, backup).await?;
        let mut script = String::from(
            "CREATE TABLE backup.memory_version AS SELECT max(version) AS version FROM main._sqlx_migrations;",
        );
        for table in tables(&mut connection, "main").await? {
            script += &format!(
                "CREATE TABLE backup.\"memory_{table}\" AS SELECT * FROM main.\"{table}\";"
            );
        }
        run(&mut connection, script).await?;
        Ok(connection.close().await?)
    }

    /// Moves the memory that `backup` holds to a new database, of today's schema. Returns false, and
    /// makes nothing, if it holds none.
    pub async fn unpack(backup: &DatabaseFile, memory: &DatabaseFile) -> Result<bool> {
        let Some(version) = enclosed_version(backup).await? else { return Ok(false) };
        if version > latest_version(&SCHEMA) {
            return Err(Error::NeedsNewerSegue);
        }
        // Tables are filled in no particular order.
        let filling = options(memory.path()).create_if_missing(true).foreign_keys(false);
        let mut connection = filling.connect().await?;
        SCHEMA.run_direct(Some(version), &mut connection, false).await?;
        attach(&mut connection, backup).await?;
        let enclosed = tables(&mut connection, "backup").await?;
        let mut script = String::new();
        for table in tables(&mut connection, "main").await? {
            if enclosed.contains(&format!("memory_{table}")) {
                script += &format!(
                    "DELETE FROM main.\"{table}\";
                     INSERT INTO main.\"{table}\" SELECT * FROM backup.\"memory_{table}\";"
                );
            }
        }
        // The first release's backups hold no clock.
        script += "UPDATE main.clock SET revision = max(revision, (SELECT coalesce(max(revision), 0) FROM main.spaces));";
        run(&mut connection, script).await?;
        connection.close().await?;

        let mut connection = memory.connect().await?;
        SCHEMA.run_direct(None, &mut connection, false).await?;
        connection.close().await?;
        Self::remove_from(backup).await?;
        Ok(true)
    }

    /// Removes the memory that `backup` holds, if any.
    pub async fn remove_from(backup: &DatabaseFile) -> Result<()> {
        let mut connection = backup.connect().await?;
        let tables = tables(&mut connection, "main").await?;
        let enclosed = tables.iter().filter(|table| table.starts_with("memory_"));
        let script = enclosed.map(|table| format!("DROP TABLE \"{table}\";")).collect();
        run(&mut connection, script).await?;
        Ok(connection.close().await?)
    }

    /// Makes an unpacked memory carry on from the live one, so that every process reads it afresh.
    pub async fn carry_on(unpacked: &DatabaseFile, live: &DatabaseFile) -> Result<()> {
        // The live revision may be unreadable, and no memory is written as fast as a clock counts.
        let revision = revision_of(live).await.unwrap_or_default().max(crate::now().0) + 1;
        let mut connection = unpacked.connect().await?;
        let script = format!(
            "UPDATE clock SET revision = {revision};
             UPDATE spaces SET revision = {revision}, erased = {revision};
             UPDATE items SET revision = 1; UPDATE edges SET revision = 1;"
        );
        run(&mut connection, script).await?;
        Ok(connection.close().await?)
    }
}

async fn enclosed_version(backup: &DatabaseFile) -> Result<Option<i64>> {
    let mut connection = backup.connect().await?;
    let mut version = None;
    if tables(&mut connection, "main").await?.iter().any(|table| table == "memory_version") {
        let read = sqlx::query_scalar("SELECT version FROM memory_version");
        version = Some(read.fetch_one(&mut connection).await?);
    }
    connection.close().await?;
    Ok(version)
}

async fn revision_of(memory: &DatabaseFile) -> Result<i64> {
    let mut connection = memory.connect().await?;
    let revision =
        sqlx::query_scalar("SELECT revision FROM clock").fetch_one(&mut connection).await;
    connection.close().await?;
    Ok(revision?)
}

/// The tables that hold data. The names are plain words, and so are safe to put in SQL.
async fn tables(connection: &mut SqliteConnection, schema: &str) -> Result<Vec<String>> {
    let names = sqlx::query_scalar(
        "SELECT name FROM pragma_table_list WHERE schema = ? AND type = 'table'
           AND name NOT GLOB 'sqlite_*' AND name != '_sqlx_migrations' AND name NOT GLOB '*[^a-z0-9_]*'",
    );
    Ok(names.bind(schema).fetch_all(connection).await?)
}

async fn attach(connection: &mut SqliteConnection, backup: &DatabaseFile) -> Result<()> {
    sqlx::query("ATTACH ? AS backup").bind(backup.sql_name()?).execute(connection).await?;
    Ok(())
}

async fn run(connection: &mut SqliteConnection, script: String) -> Result<()> {
    sqlx::raw_sql(AssertSqlSafe(format!("BEGIN; {script} COMMIT;"))).execute(connection).await?;
    Ok(())
}
