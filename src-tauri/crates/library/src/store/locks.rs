//! File locks. The system frees one the moment its process ends, however it ends, so no lease here
//! has a timeout.

use std::{
    fs::{self, File, TryLockError},
    hash::{BuildHasher, RandomState},
    io,
    path::{Path, PathBuf},
};

use crate::{Error, Result};

/// A name that rows can carry, alive until this is dropped or its process dies.
#[derive(Debug)]
pub(crate) struct Holder {
    pub name: String,
    path: PathBuf,
    _lock: File,
}

impl Holder {
    pub fn new(dir: &Path) -> Result<Self> {
        let name = format!("{}-{:016x}", std::process::id(), RandomState::new().hash_one(()));
        let (path, file) = create(dir, &name)?;
        file.lock().map_err(Error::at(&path))?;
        Ok(Self { name, path, _lock: file })
    }

    /// Clears away the file of a holder that it finds dead.
    pub fn is_alive(dir: &Path, name: &str) -> bool {
        // The name comes from the database, and so perhaps from a backup made elsewhere.
        if !name.chars().all(|c| c.is_ascii_hexdigit() || c == '-') {
            return false;
        }
        let path = path_of(dir, name);
        // A shared lock, so that two processes that ask at once do not take each other for the holder.
        let alive = match File::open(&path) {
            Ok(file) => file.try_lock_shared().is_err(),
            Err(error) => error.kind() != io::ErrorKind::NotFound,
        };
        if !alive {
            fs::remove_file(path).ok();
        }
        alive
    }
}

impl Drop for Holder {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

pub(crate) async fn wait_for(dir: &Path, name: &str) -> Result<File> {
    let (path, file) = create(dir, name)?;
    let locked = tokio::task::spawn_blocking(move || file.lock().map(|()| file)).await;
    locked.map_err(io::Error::other).flatten().map_err(Error::at(&path))
}

/// `None` while another handle has it.
pub(crate) fn try_take(dir: &Path, name: &str) -> Result<Option<File>> {
    let (path, file) = create(dir, name)?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(cause)) => Err(Error::at(&path)(cause)),
    }
}

fn create(dir: &Path, name: &str) -> Result<(PathBuf, File)> {
    let path = path_of(dir, name);
    let file = fs::create_dir_all(dir.join("locks"))
        .and_then(|()| File::options().create(true).truncate(false).write(true).open(&path))
        .map_err(Error::at(&path))?;
    Ok((path, file))
}

fn path_of(dir: &Path, name: &str) -> PathBuf {
    dir.join("locks").join(format!("{name}.lock"))
}
