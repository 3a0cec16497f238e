//! Named file locks in a data folder. The system frees one the moment its process ends, however it
//! ends, so none has a timeout.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
};

use crate::{Error, Result};

/// Takes the lock, once no other handle has it.
pub async fn wait_for(dir: &Path, name: &str) -> Result<File> {
    let file = create(dir, name)?;
    let locked = tokio::task::spawn_blocking(move || file.lock().map(|()| file)).await;
    locked.map_err(io::Error::other).flatten().map_err(Error::at(&path_of(dir, name)))
}

/// Takes the lock, or returns `None` while another handle has it.
pub fn try_take(dir: &Path, name: &str) -> Result<Option<File>> {
    let file = create(dir, name)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(Error::at(&path_of(dir, name))(cause)),
    }
}

/// Opens the lock's file, and does not lock it.
pub fn create(dir: &Path, name: &str) -> Result<File> {
    let path = path_of(dir, name);
    let open = || File::options().create(true).truncate(false).read(true).write(true).open(&path);
    fs::create_dir_all(dir.join("locks")).and_then(|()| open()).map_err(Error::at(&path))
}

pub fn path_of(dir: &Path, name: &str) -> PathBuf {
    dir.join("locks").join(format!("{name}.lock"))
}
