//! Putting a backup in the place of both databases, as one step.
//!
//! SQLite has no transaction over two files in WAL mode. So the new memory is first put in the data
//! folder, under a name that the new library holds. Replacing the library then decides it: after a kill,
//! whoever finds that file puts it in place if the library names it, and otherwise deletes it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use segue_library::Library;
use segue_memory::Memory;
use segue_sqlite::{DatabaseFile, Replacement};
use serde::Serialize;
use specta::Type;

use super::{
    BackupReason, archive, databases, is_same_file,
    kept::move_over,
    lock::{BackupLock, entries_named},
};
use crate::{Error, ErrorCode, Result, Segue, data_folder};

/// How the name of a memory that waits to be put in place begins.
pub(crate) const PENDING_MEMORY: &str = "restored-memory-";
/// The key of the library's state that holds that name.
const PENDING_KEY: &str = "restored_memory";

/// What a restore did.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Restored {
    /// Where what was replaced has been kept. `None` if both databases had been lost.
    pub previous: Option<String>,
    /// If false, memory is as it was, or is empty if it was damaged.
    pub had_memory: bool,
}

impl Segue {
    /// Needs no open library, since a damaged one cannot be opened. Every process that has the folder
    /// open sees the change.
    pub async fn restore(data_dir: &Path, from: &Path) -> Result<Restored> {
        let dir = data_folder::prepare(data_dir)?;
        refuse_live(&dir, from)?;
        if Library::database(&dir).is_new() {
            Library::open(&dir).await?.close().await;
        }
        let lock = BackupLock::wait(&dir).await?;
        finish_interrupted(&dir, Some(&lock)).await?;
        let restored = Box::pin(replace(&lock, from)).await;
        // This removes the new memory of a restore that failed, or tries once more to put it in place.
        let finished = finish_interrupted(&dir, Some(&lock)).await;
        restored.and_then(|restored| finished.map(|()| restored))
    }

    /// Completes a restore that another process began, if that process was killed.
    pub(crate) async fn follow_restore(&self) -> Result<()> {
        wait_until_finished(self.data_dir()).await
    }
}

async fn replace(lock: &BackupLock, from: &Path) -> Result<Restored> {
    let [live_library, live_memory] = databases(lock.dir());
    refuse_newer(&live_library, &live_memory).await?;
    let scratch = lock.scratch()?;
    let had_memory = archive::unpack(from, scratch.path()).await?;
    let [unpacked_library, unpacked_memory] = databases(scratch.path());

    let is_memory_lost = !had_memory && !live_memory.is_new() && live_memory.check().await.is_err();
    if is_memory_lost {
        archive::open_memory(unpacked_memory.path()).await?;
    }
    let new_memory = match had_memory || is_memory_lost {
        true => Some(put_pending(lock, scratch.path()).await?),
        false => None,
    };
    let new_library = unpacked_library.copy_to(&scratch.path().join("new-library.db")).await?;

    // Nothing can be written from here on, so nothing can happen after the safety copy and be lost.
    let mut library = Replacement::begin(&live_library, &new_library).await?;
    let mut memory = match &new_memory {
        Some(new_memory) => Some(Replacement::begin(&live_memory, new_memory).await?),
        None => None,
    };
    let previous = keep_previous(lock, &mut library, memory.as_mut()).await?;
    Library::carry_on(&new_library, &live_library).await?;
    if let Some(new_memory) = &new_memory {
        Memory::carry_on(new_memory, &live_memory).await?;
    }
    library.finish().await?;
    if let Some(memory) = memory {
        memory.finish().await?;
    }
    // Opening them puts them in WAL mode, and marks them as made.
    Library::open(lock.dir()).await?.close().await;
    if new_memory.is_some() {
        archive::open_memory(live_memory.path()).await?;
    }
    Ok(Restored { previous: previous.map(|path| path.to_string_lossy().into()), had_memory })
}

/// Moves the unpacked memory into the data folder, and has the unpacked library name it.
async fn put_pending(lock: &BackupLock, unpacked: &Path) -> Result<DatabaseFile> {
    let name = format!("{PENDING_MEMORY}{:016x}.db", rand::random::<u64>());
    let library = Library::open(unpacked).await?;
    let named = library.set_state(PENDING_KEY, &name).await;
    library.close().await;
    named?;
    let [_, memory] = databases(unpacked);
    let pending = lock.dir().join(name);
    move_over(&memory.copy_to(&unpacked.join("new-memory.db")).await?, &pending)?;
    Ok(DatabaseFile::at(pending))
}

/// Keeps what is about to be replaced: as a backup if it is sound, and otherwise as the files that it is.
async fn keep_previous(
    lock: &BackupLock,
    library: &mut Replacement,
    memory: Option<&mut Replacement>,
) -> Result<Option<PathBuf>> {
    let aside = lock.name_for(BackupReason::Damaged)?;
    let mut kept = None;
    let mut is_memory_kept = false;
    if library.is_live_sound() {
        let scratch = lock.scratch()?;
        let packed = archive::pack(lock.dir(), scratch.path()).await?;
        is_memory_kept = packed.memory_fault.is_none();
        kept = Some(lock.keep(&packed.file, BackupReason::BeforeRestore)?);
    } else if library.set_aside(&aside).await? {
        lock.drop_oldest(&aside);
        kept = Some(aside.clone());
    }
    let memory_aside = aside.with_extension("memory.db");
    if let Some(memory) = memory.filter(|_| !is_memory_kept)
        && memory.set_aside(&memory_aside).await?
    {
        lock.drop_oldest(&memory_aside);
        kept = kept.or(Some(memory_aside));
    }
    Ok(kept)
}

/// Returns once no restore is under way or half done.
pub(super) async fn wait_until_finished(dir: &Path) -> Result<()> {
    if entries_named(dir, PENDING_MEMORY).is_empty() {
        return Ok(());
    }
    let lock = BackupLock::wait(dir).await?;
    finish_interrupted(dir, Some(&lock)).await
}

/// Completes or undoes a restore that was killed. There is no lock in a read-only folder.
pub(super) async fn finish_interrupted(dir: &Path, lock: Option<&BackupLock>) -> Result<()> {
    let pending = entries_named(dir, PENDING_MEMORY);
    if pending.is_empty() {
        return Ok(());
    }
    if lock.is_none() {
        let why = format!("a restore was interrupted; make {} writable", dir.display());
        return Err(Error::new(ErrorCode::Inaccessible, why));
    }
    let [library, memory] = databases(dir);
    let decided = match Library::state_in::<String>(&library, PENDING_KEY).await {
        Err(segue_library::Error::Damaged { .. }) => None,
        decided => decided?.map(|name| dir.join(name)),
    };
    for path in pending {
        if decided.as_ref() == Some(&path) {
            Box::pin(Replacement::begin(&memory, &DatabaseFile::at(path))).await?.finish().await?;
        } else {
            fs::remove_file(&path).map_err(Error::at(&path))?;
        }
    }
    Ok(())
}

fn refuse_live(dir: &Path, from: &Path) -> Result<()> {
    let backup = from.metadata().map_err(Error::at(from))?;
    let live = databases(dir).map(|database| database.path().metadata());
    if live.iter().flatten().any(|live| is_same_file(live, &backup)) {
        let from = from.display();
        return Err(Error::invalid(format!("{from} is the database in use; choose a backup")));
    }
    Ok(())
}

/// What a newer Segue wrote is left untouched.
async fn refuse_newer(library: &DatabaseFile, memory: &DatabaseFile) -> Result<()> {
    if library.version().await.is_ok_and(|version| version > Library::schema_version()) {
        return Err(segue_library::Error::NeedsNewerSegue { path: library.path().into() }.into());
    }
    if memory.version().await.is_ok_and(|version| version > Memory::schema_version()) {
        return Err(segue_memory::Error::NeedsNewerSegue.into());
    }
    Ok(())
}
