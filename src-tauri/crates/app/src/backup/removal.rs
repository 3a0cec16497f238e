//! Removing something from the live databases, and from every copy of them in the data folder.

use std::{fs, path::Path};

use segue_library::{Header, Library};
use segue_memory::Memory;
use segue_sqlite::DatabaseFile;

use super::{
    archive, databases, kept,
    lock::{BackupLock, entries_named},
    restore::finish_interrupted,
};
use crate::{Error, ErrorCode, Result, Segue};

impl Segue {
    /// Calls `remove` on each backup in the data folder, opened and migrated, and last on the live
    /// databases, whose result it returns. Afterwards no file holds a byte of what was deleted.
    ///
    /// A backup may not hold the thing at all: `NotFound` from one is no failure. A backup that cannot
    /// be cleaned for any other reason is deleted, so check what can be checked before calling this.
    /// `remove` must use only the handles that it is given, and must not call this again.
    pub(crate) async fn remove_everywhere<T, Removal>(
        &self,
        remove: impl Fn(Library, Memory) -> Removal,
    ) -> Result<T>
    where
        Removal: Future<Output = Result<T>>,
    {
        let dir = self.data_dir();
        let lock = BackupLock::wait(dir).await?;
        finish_interrupted(dir, Some(&lock)).await?;
        // The copies come first: after a kill, the listener still sees the thing, and can remove it again.
        Box::pin(clean_copies(&lock, &remove)).await?;
        let removed = remove(self.library().clone(), self.0.memory.clone()).await?;
        for database in databases(dir).iter().filter(|database| database.has_content()) {
            // The rows have been overwritten by now, and a full disk must not make that look undone.
            if let Err(error) = database.compact().await {
                tracing::warn!(%error, "cannot compact a database after a removal");
            }
        }
        Ok(removed)
    }
}

async fn clean_copies<T, Removal: Future<Output = Result<T>>>(
    lock: &BackupLock,
    remove: &impl Fn(Library, Memory) -> Removal,
) -> Result<()> {
    let own = kept::copies(lock.dir());
    let mut paths = entries_named(&kept::folder(lock.dir()), "");
    // A database comes before its log, which it takes along.
    paths.sort();
    for path in paths {
        let is_own = own.iter().any(|copy| copy.path == path);
        let is_backup = || path.is_file() && Header::of(&path).is_ok_and(Header::holds_a_library);
        if !path.exists() || path.is_symlink() || !(is_own || is_backup()) {
            continue;
        }
        if let Err(error) = rewrite(lock, &path, remove).await {
            tracing::warn!(code = ?error.code, path = %path.display(), "a copy cannot be cleaned, and is deleted");
            DatabaseFile::at(&path).remove_logs()?;
            fs::remove_file(&path).map_err(Error::at(&path))?;
        }
    }
    Ok(())
}

async fn rewrite<T, Removal: Future<Output = Result<T>>>(
    lock: &BackupLock,
    backup: &Path,
    remove: &impl Fn(Library, Memory) -> Removal,
) -> Result<()> {
    let scratch = lock.scratch()?;
    let had_memory = archive::unpack(backup, scratch.path()).await?;
    let [library_file, memory_file] = databases(scratch.path());
    let library = Library::open(scratch.path()).await?;
    let memory = Memory::at(memory_file.path());
    let removed = remove(library.clone(), memory.clone()).await.map(drop);
    memory.close().await;
    library.close().await;
    match removed {
        Err(error) if error.code != ErrorCode::NotFound => return Err(error),
        _ => {}
    }
    let cleaned = library_file.copy_to(&scratch.path().join("cleaned.db")).await?;
    if had_memory {
        Memory::enclose(&memory_file, &cleaned).await?;
    }
    kept::move_over(&cleaned, backup)
}
