//! A data folder's two databases to one file, and back.

use std::path::Path;

use segue_library::Library;
use segue_memory::Memory;
use segue_sqlite::DatabaseFile;

use super::databases;
use crate::{Error, ErrorCode, Result};

/// A backup that has been found sound, and has no free pages.
pub(super) struct Packed {
    pub file: DatabaseFile,
    /// Why it holds the library alone. A damaged memory does not keep a sound library from being saved.
    pub memory_fault: Option<Error>,
}

/// Writes a backup of the data folder `dir` in the empty folder `scratch`.
pub(super) async fn pack(dir: &Path, scratch: &Path) -> Result<Packed> {
    let [library, memory] = databases(dir);
    let file = library.copy_to(&scratch.join("backup.db")).await?;
    file.check().await?;
    let memory_fault = match copy_memory(&memory, &scratch.join("enclosed.db")).await {
        Ok(copy) => Memory::enclose(&copy, &file).await.map(|()| None)?,
        Err(fault) if fault.code == ErrorCode::DiskFull => return Err(fault),
        Err(fault) => Some(fault),
    };
    Ok(Packed { file, memory_fault })
}

/// Makes a data folder of today's schemas from a backup, in the empty folder `dir`. Returns whether the
/// backup held a memory, which a plain copy of `library.db` does not.
pub(super) async fn unpack(backup: &Path, dir: &Path) -> Result<bool> {
    let library = Library::unpack(backup, dir).await?;
    let [_, memory] = databases(dir);
    let has_memory = match Memory::unpack(&library, &memory).await.map_err(Error::from) {
        Err(fault) if !matches!(fault.code, ErrorCode::NeedsNewerSegue | ErrorCode::DiskFull) => {
            let (path, detail) = (backup.to_owned(), "its memory cannot be read".into());
            return Err(segue_library::Error::NotABackup { path, detail }.into());
        }
        unpacked => unpacked?,
    };
    Library::open(dir).await?.close().await;
    Ok(has_memory)
}

/// Opens the memory at `path` and closes it again, which makes an empty one or migrates an old one.
pub(super) async fn open_memory(path: &Path) -> Result<DatabaseFile> {
    let memory = Memory::at(path);
    memory.open().await?;
    memory.close().await;
    Ok(DatabaseFile::at(path))
}

async fn copy_memory(memory: &DatabaseFile, to: &Path) -> Result<DatabaseFile> {
    if memory.is_new() {
        return open_memory(to).await;
    }
    let copy = memory.copy_to(to).await.map_err(segue_memory::Error::from)?;
    copy.check().await.map_err(segue_memory::Error::from)?;
    Ok(copy)
}
