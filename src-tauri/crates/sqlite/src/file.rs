//! One database on disk.

use std::{
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::Duration,
};

use sqlx::{
    ConnectOptions, Connection, SqliteConnection,
    migrate::Migrator,
    sqlite::{SqliteConnectOptions, SqliteSynchronous},
};

use crate::{Error, Result, locks};

/// The longest wait for another connection: longer than any one transaction, a restore included.
pub(crate) const PATIENCE: Duration = Duration::from_secs(120);

/// A database's place on disk. The file may be missing, damaged, or in use by other processes.
#[derive(Debug, Clone)]
pub struct DatabaseFile {
    path: PathBuf,
    signs: &'static [&'static str],
}

/// The sole right to open a database. SQLite does not wait for its turn to switch to WAL, nor sqlx
/// for its turn to migrate.
pub struct Opening {
    file: DatabaseFile,
    _turn: File,
}

/// A process's claim on an open database, which keeps the file from being swapped for another.
#[derive(Debug)]
pub struct InUse(File);

impl DatabaseFile {
    pub fn at(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), signs: &[] }
    }

    /// Names other files of its folder that exist only once this database has been made.
    pub fn known_by(self, signs: &'static [&'static str]) -> Self {
        Self { signs, ..self }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the file is there, and is not empty.
    pub fn has_content(&self) -> bool {
        self.path.metadata().is_ok_and(|file| file.len() > 0)
    }

    /// Whether this database has yet to be made. One that has been lost is not new.
    pub fn is_new(&self) -> bool {
        !self.was_made() && !self.has_content()
    }

    /// Waits for the right to open it. Fails if it was made before, and has been lost.
    pub async fn begin_opening(&self) -> Result<Opening> {
        let turn = self.wait_for_turn().await?;
        if self.was_made() {
            self.require_content()?;
        }
        Ok(Opening { file: self.clone(), _turn: turn })
    }

    /// Connects to a database that exists.
    pub async fn connect(&self) -> Result<SqliteConnection> {
        // SQLite takes an empty file for a new database, and deletes its write-ahead log.
        self.require_content()?;
        Ok(options(&self.path).connect().await?)
    }

    /// The last migration that was applied.
    pub async fn version(&self) -> Result<i64> {
        let mut connection = self.connect().await?;
        let version = version_of(&mut connection).await;
        connection.close().await?;
        version
    }

    /// Whether it can be read, and has been migrated, though not as far as `latest`.
    pub async fn is_behind(&self, latest: i64) -> bool {
        if !self.has_content() {
            return false;
        }
        let Ok(_turn) = self.wait_for_turn().await else { return false };
        self.version().await.is_ok_and(|version| (1..latest).contains(&version))
    }

    /// Reads every page, and fails with the first fault.
    pub async fn check(&self) -> Result<()> {
        if self.version().await? == 0 {
            return Err(self.damaged("holds no tables"));
        }
        let mut connection = self.connect().await?;
        let verdict = sqlx::query_scalar::<_, String>("PRAGMA integrity_check(1)");
        let verdict = verdict.fetch_one(&mut connection).await;
        connection.close().await?;
        match verdict?.as_str() {
            "ok" => Ok(()),
            fault => Err(Error::Damaged { detail: fault.lines().last().unwrap_or(fault).into() }),
        }
    }

    /// Writes what it holds at one moment to a new file with no free pages, while others go on using
    /// it. Its own folder may be read-only.
    pub async fn copy_to(&self, to: &Path) -> Result<Self> {
        match self.version().await {
            Err(error) if error.is_read_only() => {
                let writable = self.copy_bytes_to(&to.with_added_extension("source")).await?;
                writable.vacuum_into(to).await?;
                fs::remove_file(&writable.path).map_err(Error::at(&writable.path))?;
            }
            Err(error) => return Err(error),
            Ok(0) => return Err(self.damaged("holds no tables")),
            Ok(_) => self.vacuum_into(to).await?,
        }
        Ok(Self::at(to))
    }

    /// Copies the file and its write-ahead log byte for byte. This process must not have it open.
    pub async fn copy_bytes_to(&self, to: &Path) -> Result<Self> {
        let copy = Self::at(to);
        copy_bytes(&self.path, to).await?;
        if self.beside("-wal").exists() {
            copy_bytes(&self.beside("-wal"), &copy.beside("-wal")).await?;
        }
        Ok(copy)
    }

    /// Rebuilds it in place, so that neither it nor its log holds a byte of a deleted row. Overwriting
    /// deleted rows is not enough: SQLite leaves copies behind when it moves rows between pages.
    pub async fn compact(&self) -> Result<()> {
        let mut connection = self.connect().await?;
        let rebuilt = sqlx::raw_sql("VACUUM").execute(&mut connection).await;
        connection.close().await?;
        self.empty_log().await?;
        Ok(rebuilt.map(drop)?)
    }

    /// Folds the write-ahead log into the file. Old pages stay in the log until then.
    pub(crate) async fn empty_log(&self) -> Result<()> {
        let mut connection = self.connect().await?;
        let checkpoint = sqlx::raw_sql("PRAGMA wal_checkpoint(TRUNCATE)");
        checkpoint.execute(&mut connection).await?;
        Ok(connection.close().await?)
    }

    /// Removes the logs that lie beside it, which SQLite would replay into a file that took its place.
    pub fn remove_logs(&self) -> Result<()> {
        for log in ["-wal", "-shm", "-journal"].map(|ending| self.beside(ending)) {
            match fs::remove_file(&log) {
                Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
                    return Err(Error::at(&log)(cause));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The path as SQL takes it, to `ATTACH` the database.
    pub fn sql_name(&self) -> Result<&str> {
        let refusal = || Error::at(&self.path)(io::Error::other("the path is not Unicode"));
        self.path.to_str().ok_or_else(refusal)
    }

    pub(crate) async fn wait_for_turn(&self) -> Result<File> {
        locks::wait_for(self.folder(), &self.lock_name("opening")).await
    }

    /// Keeps every process from using it, or returns `None` if one does.
    pub(crate) fn try_take_alone(&self) -> Result<Option<File>> {
        locks::try_take(self.folder(), &self.lock_name("in-use"))
    }

    async fn vacuum_into(&self, to: &Path) -> Result<()> {
        let target = Self::at(to);
        let mut connection = self.connect().await?;
        let copy = sqlx::query("VACUUM INTO ?").bind(target.sql_name()?);
        let copied = copy.execute(&mut connection).await;
        connection.close().await?;
        Ok(copied.map(drop)?)
    }

    fn require_content(&self) -> Result<()> {
        match self.path.metadata() {
            Ok(file) if file.len() == 0 => Err(self.damaged("is empty")),
            Ok(_) => Ok(()),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {
                Err(self.damaged("is missing"))
            }
            Err(cause) => Err(Error::at(&self.path)(cause)),
        }
    }

    fn damaged(&self, how: &str) -> Error {
        Error::Damaged { detail: format!("{} {how}", self.path.display()) }
    }

    fn was_made(&self) -> bool {
        self.mark().exists() || self.signs.iter().any(|sign| self.folder().join(sign).exists())
    }

    /// The empty file which says that this database has been made.
    fn mark(&self) -> PathBuf {
        self.path.with_extension("made")
    }

    fn beside(&self, ending: &str) -> PathBuf {
        let mut path = self.path.clone().into_os_string();
        path.push(ending);
        path.into()
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn lock_name(&self, purpose: &str) -> String {
        format!("{}-{purpose}", self.path.file_stem().unwrap_or_default().display())
    }
}

impl Opening {
    /// Connects, making the database if it is new. Also returns the last migration that was applied.
    pub async fn connect(&self) -> Result<(SqliteConnection, i64)> {
        let mut connection = options(&self.file.path).create_if_missing(true).connect().await?;
        let version = match version_of(&mut connection).await {
            Ok(0) if self.file.was_made() => Err(self.file.damaged("holds no tables")),
            version => version,
        };
        match version {
            Ok(version) => Ok((connection, version)),
            Err(error) => {
                connection.close().await?;
                Err(error)
            }
        }
    }

    /// Notes that the database has been made, and that this process uses it.
    pub fn finish(self) -> Result<InUse> {
        let mark = self.file.mark();
        if !mark.exists() {
            File::create(&mark).map_err(Error::at(&mark))?;
        }
        let lock = locks::create(self.file.folder(), &self.file.lock_name("in-use"))?;
        // This does not wait: the lock is only ever taken alone by whoever has the turn.
        lock.lock_shared().map_err(Error::at(self.file.folder()))?;
        Ok(InUse(lock))
    }
}

impl InUse {
    /// Ends the claim before it is dropped.
    pub fn end(&self) {
        self.0.unlock().ok();
    }
}

/// The options of every connection.
pub fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .busy_timeout(PATIENCE)
        .synchronous(SqliteSynchronous::Normal)
        // What is deleted is overwritten, and not just unlinked.
        .pragma("secure_delete", "ON")
        .pragma("journal_size_limit", "33554432")
        .row_buffer_size(512)
        .disable_statement_logging()
}

/// The last migration of a schema.
pub fn latest_version(schema: &Migrator) -> i64 {
    schema.iter().map(|migration| migration.version).max().unwrap_or_default()
}

/// The last migration that was applied; 0 in a new database.
pub async fn version_of(connection: &mut SqliteConnection) -> Result<i64> {
    let migrated = "SELECT count(*) FROM sqlite_schema WHERE name = '_sqlx_migrations'";
    if !sqlx::query_scalar::<_, bool>(migrated).fetch_one(&mut *connection).await? {
        return Ok(0);
    }
    let version = "SELECT coalesce(max(version), 0) FROM _sqlx_migrations";
    Ok(sqlx::query_scalar(version).fetch_one(connection).await?)
}

/// Not `fs::copy`, which would carry over a read-only file's permissions.
async fn copy_bytes(from: &Path, to: &Path) -> Result<()> {
    let mut source = File::open(from).map_err(Error::at(from))?;
    let mut target = File::create(to).map_err(Error::at(to))?;
    let copied = tokio::task::spawn_blocking(move || {
        io::copy(&mut source, &mut target).and_then(|_| target.sync_all())
    });
    copied.await.map_err(io::Error::other).flatten().map_err(Error::at(to))
}
