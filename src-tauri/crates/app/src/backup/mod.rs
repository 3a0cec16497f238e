//! Backups: the whole record and all memory, in one SQLite file.

mod archive;
mod automatic;
mod kept;
mod lock;
mod removal;
mod restore;
mod upgrade;

use std::{
    fs::{File, Metadata},
    io,
    path::Path,
};

use segue_library::Library;
use segue_memory::Memory;
use segue_sqlite::DatabaseFile;
use serde::Serialize;
use specta::Type;

use self::{archive::Packed, lock::BackupLock};
pub use self::{
    kept::{BackupReason, KeptBackup, kept_backups},
    restore::Restored,
};
pub(crate) use self::{restore::PENDING_MEMORY, upgrade::open_databases};
use crate::{Error, ErrorCode, ExportKind, Result, Segue, data_folder, export};

/// What a backup left out.
#[derive(Debug, Clone, Serialize, Type)]
pub struct BackedUp {
    /// Why the backup holds no memory, if it holds none.
    pub memory_fault: Option<String>,
}

impl Segue {
    /// Needs no open library and no right to write in the data folder. Other processes go on using it.
    pub async fn backup(data_dir: &Path, to: &Path) -> Result<BackedUp> {
        let dir = std::path::absolute(data_dir).map_err(Error::at(data_dir))?;
        let target = export::check(&dir, ExportKind::Backup, to).await?;
        let replaces_a_backup = DatabaseFile::at(target).has_content();
        if Library::database(&dir).is_new() {
            // A mistyped data folder must not cost the good backup.
            if replaces_a_backup {
                let why = format!("there is no library in {}", dir.display());
                return Err(refuse_to_replace(ErrorCode::NotFound, why, to));
            }
            Library::open(&data_folder::prepare(&dir)?).await?.close().await;
        }

        let lock = match BackupLock::wait(&dir).await {
            Ok(lock) => Some(lock),
            Err(error) if error.code == ErrorCode::Inaccessible => None,
            Err(error) => return Err(error),
        };
        let scratch = match lock.as_ref().map(BackupLock::scratch) {
            Some(Ok(scratch)) => scratch,
            _ => tempfile::tempdir().map_err(Error::at(&std::env::temp_dir()))?,
        };
        restore::finish_interrupted(&dir, lock.as_ref()).await?;
        let Packed { file, memory_fault } = archive::pack(&dir, scratch.path()).await?;
        if let Some(fault) = memory_fault.as_ref().filter(|_| replaces_a_backup) {
            let why = format!("this backup would hold the library alone, since {fault}");
            return Err(refuse_to_replace(ErrorCode::Damaged, why, to));
        }

        let mut packed = File::open(file.path()).map_err(Error::at(file.path()))?;
        let name = to.to_owned();
        let fill =
            move |to: &mut File| io::copy(&mut packed, to).map(drop).map_err(Error::at(&name));
        export::write(&dir, ExportKind::Backup, to, fill).await?;
        Ok(BackedUp { memory_fault: memory_fault.map(|fault| fault.message) })
    }
}

/// The library's database and memory's, in the data folder `dir`.
pub(crate) fn databases(dir: &Path) -> [DatabaseFile; 2] {
    [Library::database(dir), Memory::database(&dir.join(crate::memory::DATABASE))]
}

/// Whether two paths lead to one file. It opens neither, as a live database requires.
pub(crate) fn is_same_file(one: &Metadata, other: &Metadata) -> bool {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        (one.dev(), one.ino()) == (other.dev(), other.ino())
    }
    #[cfg(not(unix))]
    {
        let stamp = |file: &Metadata| (file.len(), file.created().ok(), file.modified().ok());
        stamp(one) == stamp(other)
    }
}

fn refuse_to_replace(code: ErrorCode, why: String, to: &Path) -> Error {
    Error::new(code, format!("{why}. {} was left as it is; a new name can be used", to.display()))
}
