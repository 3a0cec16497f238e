//! The right to work on a data folder's backups.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
};

use segue_sqlite::locks;
use tempfile::TempDir;

use crate::{Error, Result};

const NAME: &str = "backups";
const SCRATCH: &str = "scratch";

/// Held for the whole of a backup, a restore or a removal. So a backup never mixes two states, and
/// never brings back words that were removed while it was being written.
pub(super) struct BackupLock {
    dir: PathBuf,
    _lock: File,
}

impl BackupLock {
    pub async fn wait(dir: &Path) -> Result<Self> {
        Ok(Self::holding(dir, locks::wait_for(dir, NAME).await?))
    }

    /// Removes the half-made copies that a kill left, unless another process is at work on them.
    pub fn tidy(dir: &Path) {
        if dir.join(SCRATCH).exists()
            && let Ok(Some(lock)) = locks::try_take(dir, NAME)
        {
            drop(Self::holding(dir, lock));
        }
    }

    /// The data folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// An empty folder on the data folder's disk.
    pub fn scratch(&self) -> Result<TempDir> {
        let folder = self.dir.join(SCRATCH);
        fs::create_dir_all(&folder)
            .and_then(|()| tempfile::Builder::new().prefix("segue-").tempdir_in(&folder))
            .map_err(Error::at(&folder))
    }

    fn holding(dir: &Path, lock: File) -> Self {
        for left in entries_named(&dir.join(SCRATCH), "segue-") {
            fs::remove_dir_all(left).ok();
        }
        // The first release left its half-made copies under this name.
        for folder in [dir, &super::kept::folder(dir)] {
            for left in entries_named(folder, ".segue-") {
                fs::remove_file(left).ok();
            }
        }
        Self { dir: dir.to_owned(), _lock: lock }
    }
}

impl Drop for BackupLock {
    fn drop(&mut self) {
        fs::remove_dir(self.dir.join(SCRATCH)).ok();
    }
}

/// The entries of a folder whose names begin with `prefix`.
pub(super) fn entries_named(folder: &Path, prefix: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let named = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(prefix));
    named.map(|entry| entry.path()).collect()
}
