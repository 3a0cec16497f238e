//! SQLite's online backup interface, which sqlx does not offer. It copies pages and never reads a
//! table, so it works on a damaged database, and it writes in one transaction under SQLite's own locks.

use std::{
    ffi::{CStr, CString, c_int},
    io,
    path::{Path, PathBuf},
    ptr::{self, NonNull},
};

use libsqlite3_sys as ffi;

use crate::{DatabaseFile, Error, Result, file::PATIENCE};

/// A copy of one database over another. Dropped before [`Self::finish`], it changes nothing.
pub(crate) struct PageCopy {
    backup: NonNull<ffi::sqlite3_backup>,
    target_path: PathBuf,
    _source: Handle,
    _target: Handle,
}

// SAFETY: both connections are opened in SQLite's serialised mode, and nothing else refers to them.
unsafe impl Send for PageCopy {}

impl PageCopy {
    /// Takes the target's write lock. What the source holds at [`Self::finish`] is what is copied.
    pub async fn begin(source: &DatabaseFile, target: &DatabaseFile) -> Result<Self> {
        let (source, target) = (source.clone(), target.clone());
        blocking(move || {
            let mut copy = Self::new(&source, &target)?;
            copy.step(0, ffi::SQLITE_OK)?;
            Ok(copy)
        })
        .await
    }

    pub async fn finish(mut self) -> Result<()> {
        blocking(move || self.step(-1, ffi::SQLITE_DONE)).await
    }

    fn new(source: &DatabaseFile, target: &DatabaseFile) -> Result<Self> {
        let from = Handle::open(source, ffi::SQLITE_OPEN_READWRITE)?;
        let to = Handle::open(target, ffi::SQLITE_OPEN_READWRITE | ffi::SQLITE_OPEN_CREATE)?;
        // SAFETY: both connections are open, and they outlive the backup, which `drop` ends first.
        let backup =
            unsafe { ffi::sqlite3_backup_init(to.0, c"main".as_ptr(), from.0, c"main".as_ptr()) };
        // SAFETY: the connection is open.
        let refusal = || failure(unsafe { ffi::sqlite3_errcode(to.0) }, target.path());
        let backup = NonNull::new(backup).ok_or_else(refusal)?;
        Ok(Self { backup, target_path: target.path().into(), _source: from, _target: to })
    }

    /// Copies some pages, or all that remain if `pages` is negative.
    fn step(&mut self, pages: c_int, expected: c_int) -> Result<()> {
        // SAFETY: the backup lives until `drop`.
        match unsafe { ffi::sqlite3_backup_step(self.backup.as_ptr(), pages) } {
            code if code == expected => Ok(()),
            code => Err(failure(code, &self.target_path)),
        }
    }
}

impl Drop for PageCopy {
    fn drop(&mut self) {
        // SAFETY: the backup is ended here alone, before the fields close its connections.
        unsafe { ffi::sqlite3_backup_finish(self.backup.as_ptr()) };
    }
}

/// A bare connection. Those of sqlx read the schema as they open, and that may be what is damaged.
struct Handle(*mut ffi::sqlite3);

impl Handle {
    fn open(file: &DatabaseFile, flags: c_int) -> Result<Self> {
        let name = CString::new(file.sql_name()?).map_err(io::Error::from);
        let name = name.map_err(Error::at(file.path()))?;
        let flags = flags | ffi::SQLITE_OPEN_FULLMUTEX;
        let mut handle = Self(ptr::null_mut());
        // SAFETY: the name ends in a zero. `drop` closes the connection, which even a failure may make.
        let code =
            unsafe { ffi::sqlite3_open_v2(name.as_ptr(), &mut handle.0, flags, ptr::null()) };
        if code != ffi::SQLITE_OK {
            return Err(failure(code, file.path()));
        }
        // With this, SQLite accepts a file that is shorter than its header says.
        let tolerant = c"PRAGMA writable_schema = ON";
        // SAFETY: the connection is open, and the statement ends in a zero.
        unsafe {
            ffi::sqlite3_busy_timeout(handle.0, PATIENCE.as_millis() as c_int);
            ffi::sqlite3_exec(handle.0, tolerant.as_ptr(), None, ptr::null_mut(), ptr::null_mut());
        }
        Ok(handle)
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: it is closed here alone. SQLite ignores a null pointer.
        unsafe { ffi::sqlite3_close(self.0) };
    }
}

fn failure(code: c_int, path: &Path) -> Error {
    // SAFETY: SQLite has a static text for every code.
    let message = unsafe { CStr::from_ptr(ffi::sqlite3_errstr(code)) }.to_string_lossy();
    Error::of_code(code, &message)
        .unwrap_or_else(|| Error::at(path)(io::Error::other(message.into_owned())))
}

async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let crashed = |_| Error::Database(sqlx::Error::WorkerCrashed);
    tokio::task::spawn_blocking(work).await.map_err(crashed)?
}
