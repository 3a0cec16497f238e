//! Opening a data folder's databases, whatever state the last run or the last release left them in.

use std::path::Path;

use segue_library::Library;
use segue_memory::Memory;

use super::{BackupReason, archive, databases, lock::BackupLock, restore};
use crate::{Result, data_folder};

/// Opens the library. Memory is opened when it is first needed, so that music plays without it.
pub(crate) async fn open_databases(data_dir: &Path) -> Result<(Library, Memory)> {
    let dir = data_folder::prepare(data_dir)?;
    BackupLock::tidy(&dir);
    restore::wait_until_finished(&dir).await?;
    if is_behind(&dir).await {
        Box::pin(upgrade(&dir)).await?;
    }
    let [_, memory] = databases(&dir);
    Ok((Library::open(&dir).await?, Memory::at(memory.path())))
}

/// Keeps a backup that the earlier release can read, and then migrates.
async fn upgrade(dir: &Path) -> Result<()> {
    let lock = BackupLock::wait(dir).await?;
    // Another process may have done it meanwhile.
    if !is_behind(dir).await {
        return Ok(());
    }
    let [library, memory] = databases(dir);
    // The first release, restoring over a damaged library, left the backup's memory inside it.
    Memory::remove_from(&library).await.map_err(|error| match error {
        segue_memory::Error::Damaged(detail) => segue_library::Error::Damaged { detail }.into(),
        other => crate::Error::from(other),
    })?;
    let scratch = lock.scratch()?;
    let packed = archive::pack(dir, scratch.path()).await?;
    lock.keep(&packed.file, BackupReason::BeforeMigration)?;

    Library::open(dir).await?.close().await;
    if packed.memory_fault.is_none() && !memory.is_new() {
        archive::open_memory(memory.path()).await?;
    }
    // The first release left forgotten words in free pages.
    if let Err(error) = library.compact().await {
        tracing::warn!(%error, "cannot compact the library");
    }
    Ok(())
}

async fn is_behind(dir: &Path) -> bool {
    let [library, memory] = databases(dir);
    library.is_behind(Library::schema_version()).await
        || memory.is_behind(Memory::schema_version()).await
}
