//! Locks that name a live process.

use std::{
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io,
    path::{Path, PathBuf},
};

use segue_sqlite::locks::{create, path_of};
pub(crate) use segue_sqlite::locks::{try_take, wait_for};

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
        let path = path_of(dir, &name);
        let file = create(dir, &name)?;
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
