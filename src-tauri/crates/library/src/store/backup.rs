//! The record's part in backups: reading one, and making it fit to take the live record's place.

use std::{fs::File, io::Read, path::Path};

use segue_domain::Change;
use segue_sqlite::{DatabaseFile, latest_version};
use sqlx::{Connection, SqliteConnection};

use super::{changes, columns::now, open::SCHEMA};
use crate::{Error, Library, Result};

/// What a file is, by its first bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Header {
    Backup,
    /// A library's own database, or a plain copy of one.
    Library,
    OtherDatabase,
    Other,
}

impl Header {
    /// Reads the file's first bytes. It must not be a database that this process has open.
    pub fn of(path: &Path) -> Result<Self> {
        const WAL_MODE: u8 = 2;
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(72).read_to_end(&mut bytes));
        read.map_err(Error::at(path))?;
        // The first migration sets this application id.
        let is_segues = bytes.get(68..) == Some(b"Segu");
        Ok(match (bytes.starts_with(b"SQLite format 3\0"), is_segues) {
            (false, _) => Self::Other,
            (true, false) => Self::OtherDatabase,
            (true, true) if bytes[18] == WAL_MODE => Self::Library,
            (true, true) => Self::Backup,
        })
    }

    /// Whether a restore can read it.
    pub fn holds_a_library(self) -> bool {
        matches!(self, Self::Backup | Self::Library)
    }
}

impl Library {
    /// Copies a backup into the empty folder `dir`, as that folder's library, if it is sound.
    pub async fn unpack(backup: &Path, dir: &Path) -> Result<DatabaseFile> {
        let unsound = |detail| Error::NotABackup { path: backup.to_owned(), detail };
        if !backup.metadata().map_err(Error::at(backup))?.is_file()
            || !Header::of(backup)?.holds_a_library()
        {
            return Err(unsound("it is some other kind of file".into()));
        }
        let copy = DatabaseFile::at(backup).copy_bytes_to(Self::database(dir).path()).await?;
        match check(&copy, backup).await {
            Ok(()) => Ok(copy),
            Err(Error::Damaged { detail }) => Err(unsound(detail)),
            Err(Error::Database(cause)) => Err(unsound(cause.to_string())),
            Err(other) => Err(other),
        }
    }

    /// Makes a migrated backup carry on from the live record, which no process may write to meanwhile.
    /// What cannot be read of a damaged record is done without.
    pub async fn carry_on(backup: &DatabaseFile, live: &DatabaseFile) -> Result<()> {
        let mut connection = backup.connect().await?;
        let ended = "DELETE FROM claims; DELETE FROM jobs; DELETE FROM changes;
                     UPDATE staging SET state = 'cancelled' WHERE state = 'downloading'";
        sqlx::raw_sql(ended).execute(&mut connection).await?;
        let is_read = live.has_content() && take_counters(&mut connection, live).await.is_ok();
        // A running process waits for a number above the last that it saw. No log counts as fast as a clock.
        let number = (!is_read).then(|| now().0);
        let log = sqlx::query(
            "INSERT INTO main.changes (no, kind, ids) SELECT max(coalesce(?, 0), coalesce(max(seq), 0) + 1), ?, '[]'
             FROM main.sqlite_sequence WHERE name = 'changes'",
        );
        let log = log.bind(number).bind(changes::encode(Change::Everything).0);
        log.execute(&mut connection).await?;
        Ok(connection.close().await?)
    }
}

async fn check(copy: &DatabaseFile, backup: &Path) -> Result<()> {
    if copy.version().await? > latest_version(&SCHEMA) {
        return Err(Error::NeedsNewerSegue { path: backup.to_owned() });
    }
    copy.check().await?;
    let mut connection = copy.connect().await?;
    let broken = "SELECT 'a broken reference in ' || \"table\" FROM pragma_foreign_key_check";
    let broken = sqlx::query_scalar(broken).fetch_optional(&mut connection).await;
    connection.close().await?;
    broken?.map_or(Ok(()), |detail| Err(Error::Damaged { detail }))
}

/// Takes over the live record's jobs and counters, so that no id or change number is used twice.
async fn take_counters(backup: &mut SqliteConnection, live: &DatabaseFile) -> Result<()> {
    sqlx::query("ATTACH ? AS live").bind(live.sql_name()?).execute(&mut *backup).await?;
    let counters = sqlx::raw_sql(
        "INSERT INTO main.sqlite_sequence SELECT * FROM live.sqlite_sequence
         WHERE name NOT IN (SELECT name FROM main.sqlite_sequence);
         UPDATE main.sqlite_sequence AS own SET seq = theirs.seq FROM live.sqlite_sequence theirs
         WHERE own.name = theirs.name AND own.seq < theirs.seq;
         INSERT INTO main.jobs SELECT * FROM live.jobs",
    );
    counters.execute(backup).await?;
    Ok(())
}
