//! Backups. One is a plain SQLite file that holds the whole record.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use segue_domain::Change;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};
use tempfile::TempPath;

use super::{
    changes,
    columns::now,
    database_in, locks,
    open::{SCHEMA, latest, options, version_of},
};
use crate::{Error, Library, Result, catalogue::lyrics};

impl Library {
    /// Writes the record as it is at one moment, while others go on using it. `to` appears whole or
    /// not at all, and replaces nothing but an earlier backup.
    pub async fn backup(&self, to: &Path) -> Result<()> {
        self.backup_with(to, |_| async { Ok(()) }).await
    }

    /// As [`Self::backup`], with whatever `enclose` adds to the file before it appears.
    pub async fn backup_with<E: From<Error>, Done: Future<Output = Result<(), E>>>(
        &self,
        to: &Path,
        enclose: impl FnOnce(PathBuf) -> Done,
    ) -> Result<(), E> {
        if let Ok(existing) = to.canonicalize() {
            let in_use = database_in(self.dir()).canonicalize().is_ok_and(|live| live == existing);
            let empty = existing.metadata().is_ok_and(|file| file.is_file() && file.len() == 0);
            if in_use || !(empty || is_record(to).unwrap_or(false)) {
                let taken = to.display();
                return Err(Error::Refused(format!(
                    "{taken} exists and is not a backup; give the name of a new file"
                ))
                .into());
            }
        }
        let partial =
            snapshot(&mut *self.readers.acquire().await.map_err(Error::from)?, to).await?;
        enclose(partial.to_path_buf()).await?;
        Ok(publish(partial, to)?)
    }

    /// Replaces the record with a backup, in one transaction, so that other processes simply see
    /// everything change. Returns where the record as it was has been kept.
    pub async fn restore(&self, from: &Path) -> Result<PathBuf> {
        let backup = checked_copy(from, self.dir()).await?;
        let safety = kept_in(self.dir(), &format!("before-restore-{}.db", now().0))?;

        // Tables are refilled in no particular order; the backup's references were checked above.
        let mut live = options(&database_in(self.dir())).foreign_keys(false).connect().await?;
        sqlx::query("ATTACH ? AS backup").bind(text(&backup)?).execute(&mut live).await?;
        let mut transaction = live.begin_with("BEGIN IMMEDIATE").await?;
        // With the write lock held, nothing can happen after the safety copy and be lost.
        self.backup(&safety).await?;
        refill(&mut transaction).await?;
        transaction.commit().await?;
        live.close().await?;
        self.written.send_replace(());
        Ok(safety)
    }

    /// As [`Library::restore`], but also where the database is too damaged to open or to copy. Such
    /// a file is moved aside as it is.
    pub async fn restore_into(dir: &Path, from: &Path) -> Result<PathBuf> {
        let restored = async {
            let library = Self::open(dir).await?;
            let restored = library.restore(from).await;
            library.close().await;
            restored
        };
        match restored.await {
            Err(Error::Damaged { .. }) => replace_damaged(dir, from).await,
            restored => restored,
        }
    }
}

async fn replace_damaged(dir: &Path, from: &Path) -> Result<PathBuf> {
    let dir = std::path::absolute(dir).map_err(Error::at(dir))?;
    let backup = checked_copy(from, &dir).await?;
    let (database, kept) = (database_in(&dir), kept_in(&dir, &format!("damaged-{}.db", now().0))?);
    let _turn = locks::wait_for(&dir, "open").await?;
    // A write-ahead log that stayed behind would be replayed into the backup.
    for ending in ["db-wal", "db-shm", "db"] {
        let part = database.with_extension(ending);
        if part.exists() {
            fs::rename(&part, kept.with_extension(ending)).map_err(Error::at(&part))?;
        }
    }
    backup.persist(&database).map_err(|failure| Error::at(&database)(failure.error))?;
    Ok(kept)
}

/// A place for a backup that Segue makes by itself.
pub(super) fn kept_in(dir: &Path, name: &str) -> Result<PathBuf> {
    let folder = dir.join("backups");
    fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
    Ok(folder.join(name))
}

pub(super) async fn copy(connection: &mut SqliteConnection, to: &Path) -> Result<()> {
    publish(snapshot(connection, to).await?, to)
}

async fn snapshot(connection: &mut SqliteConnection, to: &Path) -> Result<TempPath> {
    let to = std::path::absolute(to).map_err(Error::at(to))?;
    let partial = scratch_in(to.parent().unwrap_or(&to))?;
    sqlx::query("VACUUM INTO ?").bind(text(&partial)?).execute(connection).await?;
    Ok(partial)
}

fn publish(partial: TempPath, to: &Path) -> Result<()> {
    let flushed = File::options().write(true).open(&partial).and_then(|file| file.sync_all());
    flushed.and_then(|()| Ok(partial.persist(to)?)).map_err(Error::at(to))
}

/// A private copy of the backup, found sound and migrated to today's schema.
async fn checked_copy(from: &Path, dir: &Path) -> Result<TempPath> {
    let unsound = |detail| Error::NotABackup { path: from.to_owned(), detail };
    if !is_record(from)? {
        return Err(unsound("it is some other kind of file".into()));
    }
    let copy = scratch_in(dir)?;
    // Not `fs::copy`, which would carry over a read-only backup's permissions.
    let mut source = tokio::fs::File::open(from).await.map_err(Error::at(from))?;
    let mut target = tokio::fs::File::create(&copy).await.map_err(Error::at(&copy))?;
    tokio::io::copy(&mut source, &mut target).await.map_err(Error::at(&copy))?;
    target.sync_all().await.map_err(Error::at(&copy))?;
    drop(target);

    let checked = async {
        let mut connection = options(&copy).connect().await?;
        let checked = check_and_migrate(&mut connection, from).await;
        connection.close().await?;
        checked
    };
    match checked.await {
        Ok(()) => Ok(copy),
        Err(Error::Damaged { detail }) => Err(unsound(detail)),
        Err(Error::Database(cause)) => Err(unsound(cause.to_string())),
        Err(other) => Err(other),
    }
}

async fn check_and_migrate(connection: &mut SqliteConnection, from: &Path) -> Result<()> {
    if version_of(connection).await? > latest(&SCHEMA) {
        return Err(Error::NeedsNewerSegue { path: from.to_owned() });
    }
    let faults = "SELECT integrity_check FROM pragma_integrity_check WHERE integrity_check != 'ok'
                  UNION ALL
                  SELECT 'a broken reference in ' || \"table\" FROM pragma_foreign_key_check";
    if let Some(detail) = sqlx::query_scalar(faults).fetch_optional(&mut *connection).await? {
        return Err(Error::Damaged { detail });
    }
    Ok(SCHEMA.run_direct(None, connection, false).await?)
}

async fn refill(live: &mut SqliteConnection) -> Result<()> {
    // The change log and the id counters go on from where they are, so no number is used twice.
    let tables: Vec<String> = sqlx::query_scalar(
        "SELECT name FROM pragma_table_list
         WHERE schema = 'main' AND type = 'table' AND name NOT LIKE 'sqlite%'
           AND name NOT IN ('_sqlx_migrations', 'changes', 'claims', 'jobs')",
    )
    .fetch_all(&mut *live)
    .await?;
    let mut script = String::from(
        "DELETE FROM main.claims;
         INSERT INTO main.sqlite_sequence SELECT * FROM backup.sqlite_sequence
         WHERE name NOT IN (SELECT name FROM main.sqlite_sequence) AND name != 'changes';
         UPDATE main.sqlite_sequence AS own SET seq = theirs.seq FROM backup.sqlite_sequence theirs
         WHERE own.name = theirs.name AND own.seq < theirs.seq AND own.name != 'changes';",
    );
    for table in tables {
        script += &format!(
            "DELETE FROM main.{table}; INSERT INTO main.{table} SELECT * FROM backup.{table};"
        );
    }
    sqlx::raw_sql(AssertSqlSafe(script)).execute(&mut *live).await?;
    lyrics::reindex(live).await?;
    let log = sqlx::query("INSERT INTO main.changes (kind, ids) VALUES (?, '[]')");
    log.bind(changes::encode(Change::Everything).0).execute(live).await?;
    Ok(())
}

/// Whether the file begins as SQLite's do, with the application id that the first migration sets.
fn is_record(path: &Path) -> Result<bool> {
    let mut header = Vec::new();
    let read = File::open(path).and_then(|file| file.take(72).read_to_end(&mut header));
    read.map_err(Error::at(path))?;
    Ok(header.starts_with(b"SQLite format 3\0") && header.get(68..) == Some(b"Segu"))
}

fn scratch_in(folder: &Path) -> Result<TempPath> {
    let file = tempfile::Builder::new().prefix(".segue-").tempfile_in(folder);
    Ok(file.map_err(Error::at(folder))?.into_temp_path())
}

fn text(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| {
        Error::Refused(format!("{} is not a Unicode path; choose another folder", path.display()))
    })
}
