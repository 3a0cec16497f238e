//! The backups that Segue keeps by itself, in the data folder.

use std::{
    cmp::Reverse,
    fs::{self, File},
    path::{Path, PathBuf},
    time::SystemTime,
};

use segue_domain::{Timestamp, lossy_path};
use segue_sqlite::DatabaseFile;
use serde::Serialize;
use specta::Type;

use super::lock::{BackupLock, entries_named};
use crate::{Error, Result};

/// A backup in the data folder.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct KeptBackup {
    #[serde(serialize_with = "lossy_path")]
    #[specta(type = String)]
    pub path: PathBuf,
    pub reason: BackupReason,
    pub at: Timestamp,
}

impl KeptBackup {
    /// When it was made, as `2026-01-31 18:05`.
    pub fn local_time(&self) -> String {
        let at = jiff::Timestamp::from_millisecond(self.at.0).unwrap_or_default();
        at.to_zoned(jiff::tz::TimeZone::system()).strftime("%F %R").to_string()
    }
}

/// Why a copy was kept.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum BackupReason {
    Daily,
    /// A daily one that holds no memory, since that was damaged. It pushes out none that does.
    LibraryOnly,
    BeforeRestore,
    BeforeMigration,
    /// A database that a restore replaced, as it was. It cannot itself be restored.
    Damaged,
}

impl BackupReason {
    const ALL: [Self; 5] =
        [Self::Daily, Self::LibraryOnly, Self::BeforeRestore, Self::BeforeMigration, Self::Damaged];

    fn prefix(self) -> &'static str {
        match self {
            Self::Daily => "daily-",
            Self::LibraryOnly => "library-only-",
            Self::BeforeRestore => "before-restore-",
            Self::BeforeMigration => "before-migration-",
            Self::Damaged => "damaged-",
        }
    }

    fn most_kept(self) -> usize {
        match self {
            Self::Daily | Self::BeforeRestore => 3,
            Self::Damaged => 2,
            Self::LibraryOnly | Self::BeforeMigration => 1,
        }
    }
}

/// The backups in a data folder that can be restored, the newest first. Needs no open library.
pub fn kept_backups(data_dir: &Path) -> Vec<KeptBackup> {
    let mut all = copies(data_dir);
    all.retain(|copy| {
        let name = copy.path.to_string_lossy();
        copy.reason != BackupReason::Damaged
            && name.ends_with(".db")
            && !name.ends_with(".memory.db")
    });
    all
}

/// Every file that Segue has put among the backups, logs and memories set aside too, the newest first.
pub(super) fn copies(dir: &Path) -> Vec<KeptBackup> {
    let mut all: Vec<_> = entries_named(&folder(dir), "").into_iter().filter_map(parse).collect();
    all.sort_by_key(|copy| Reverse(copy.at.0));
    all
}

pub(super) fn folder(dir: &Path) -> PathBuf {
    dir.join("backups")
}

impl BackupLock {
    /// The name for a copy made now, in a folder that exists.
    pub fn name_for(&self, reason: BackupReason) -> Result<PathBuf> {
        let folder = folder(self.dir());
        fs::create_dir_all(&folder).map_err(Error::at(&folder))?;
        let now = Timestamp::from(SystemTime::now());
        Ok(folder.join(format!("{}{}.db", reason.prefix(), now.0)))
    }

    /// Moves a backup in among the kept ones, and drops the oldest of its kind.
    pub fn keep(&self, backup: &DatabaseFile, reason: BackupReason) -> Result<PathBuf> {
        let path = self.name_for(reason)?;
        move_over(backup, &path)?;
        self.drop_oldest(&path);
        Ok(path)
    }

    /// Makes room for the copy at `new`, which stays even if a wrong clock has dated others later.
    pub fn drop_oldest(&self, new: &Path) {
        let Some(new) = parse(new.to_owned()) else { return };
        for old in surplus(copies(self.dir()), &new) {
            fs::remove_file(old.path).ok();
        }
    }
}

/// Puts a file of the same disk in the place of another, in one step.
pub(super) fn move_over(backup: &DatabaseFile, to: &Path) -> Result<()> {
    DatabaseFile::at(to).remove_logs()?;
    let flushed = File::options().write(true).open(backup.path()).and_then(|file| file.sync_all());
    flushed.and_then(|()| fs::rename(backup.path(), to)).map_err(Error::at(to))
}

/// Those of the new copy's kind that are too many. Files of one date belong together.
fn surplus(mut copies: Vec<KeptBackup>, new: &KeptBackup) -> Vec<KeptBackup> {
    copies.retain(|copy| copy.reason == new.reason && copy.at != new.at);
    // One that is dated after the new one was made with a wrong clock, and is the first to go.
    copies.sort_by_key(|copy| (copy.at.0 > new.at.0, Reverse(copy.at.0)));
    let dates = copies.chunk_by(|one, other| one.at == other.at);
    dates.skip(new.reason.most_kept() - 1).flatten().cloned().collect()
}

/// Reads a name such as `daily-1767225600000.db`, or `before-migration-4-1767225600000.db`.
fn parse(path: PathBuf) -> Option<KeptBackup> {
    let stem = path.file_name()?.to_str()?.split('.').next()?;
    let reason = BackupReason::ALL.into_iter().find(|reason| stem.starts_with(reason.prefix()))?;
    // The listener's own `daily-2026-01-31.db` is not one.
    let date = stem.rsplit('-').next().filter(|digits| digits.len() > "YYYYMMDD".len())?;
    let at = Timestamp(date.parse().ok()?);
    Some(KeptBackup { path, reason, at })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_oldest_of_a_kind_make_room() {
        let surplus_of = |names: &[&str], new: &str| -> Vec<PathBuf> {
            let copies = names.iter().chain([&new]).filter_map(|name| parse(name.into())).collect();
            surplus(copies, &parse(new.into()).unwrap()).into_iter().map(|old| old.path).collect()
        };
        let names = [
            "daily-1000000001.db",
            "daily-1000000002.db",
            "daily-1000000003.db",
            "daily-9000000000.db",
            "daily-2026-01-31.db",
            "damaged-1000000001.db",
            "damaged-1000000001.db-wal",
            "damaged-1000000002.db",
            "damaged-1000000002.memory.db",
            "mine.db",
        ];
        let paths = |names: &[&str]| names.iter().map(PathBuf::from).collect::<Vec<_>>();
        assert_eq!(surplus_of(&names, "daily-1000000004.db"), paths(&[names[0], names[3]]));
        assert_eq!(surplus_of(&names, "damaged-1000000004.db"), paths(&names[5..7]));
        assert_eq!(surplus_of(&names, "library-only-1000000004.db"), paths(&[]));
    }
}
