//! A file that is being written, and has yet to take its name.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use tempfile::{Builder, TempPath};

const PREFIX: &str = ".segue.";
const SUFFIX: &str = ".partial";

/// A file that only its owner can read. It is locked while it is written, so one that is found
/// unlocked was left by a kill.
pub(super) struct Partial {
    file: File,
    /// `None` where the system can make a file with no name, which a kill cannot leave behind.
    name: Option<TempPath>,
}

impl Partial {
    pub fn beside(target: &Path) -> io::Result<Self> {
        let folder = folder_of(target);
        remove_abandoned(folder);
        let partial = match unnamed::create(folder) {
            Ok(file) => Self { file, name: None },
            Err(_) => {
                let (file, name) = names().tempfile_in(folder)?.into_parts();
                Self { file, name: Some(name) }
            }
        };
        // Some network disks have no locks.
        partial.file.try_lock().ok();
        Ok(partial)
    }

    pub fn file(&mut self) -> &mut File {
        &mut self.file
    }

    /// Puts it in the target's place, in one step.
    pub fn publish(self, target: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        let link = |name: &Path| unnamed::link(&self.file, name);
        let name = match self.name {
            Some(name) => name,
            None => names().make_in(folder_of(target), link)?.into_temp_path(),
        };
        Ok(name.persist(target)?)
    }
}

fn names() -> Builder<'static, 'static> {
    let mut names = Builder::new();
    names.prefix(PREFIX).suffix(SUFFIX);
    names
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_partial = name.starts_with(PREFIX)
            && name.ends_with(SUFFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file());
        if is_partial && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::{
        ffi::CString,
        fs::File,
        io,
        os::{
            fd::AsRawFd,
            unix::{ffi::OsStrExt, fs::OpenOptionsExt},
        },
        path::Path,
    };

    pub fn create(folder: &Path) -> io::Result<File> {
        let mut options = File::options();
        let file = options.write(true).mode(0o600).custom_flags(libc::O_TMPFILE).open(folder)?;
        // Without `/proc`, it could never be given a name.
        std::fs::metadata(proc_path(&file)).map(|_| file)
    }

    pub fn link(file: &File, name: &Path) -> io::Result<()> {
        let from = CString::new(proc_path(file))?;
        let to = CString::new(name.as_os_str().as_bytes())?;
        let (here, follow) = (libc::AT_FDCWD, libc::AT_SYMLINK_FOLLOW);
        // SAFETY: both paths end in a zero, and outlive the call.
        match unsafe { libc::linkat(here, from.as_ptr(), here, to.as_ptr(), follow) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }

    fn proc_path(file: &File) -> String {
        format!("/proc/self/fd/{}", file.as_raw_fd())
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::{fs::File, io, path::Path};

    pub fn create(_: &Path) -> io::Result<File> {
        Err(io::ErrorKind::Unsupported.into())
    }

    pub fn link(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    #[test]
    fn only_a_finished_file_stays_and_what_a_kill_left_is_cleared_away() {
        let folder = tempfile::tempdir().unwrap();
        let target = folder.path().join("list.m3u8");
        fs::write(folder.path().join(".segue.killed.partial"), "half").unwrap();
        let mut finished = Partial::beside(&target).unwrap();
        finished.file().write_all(b"whole").unwrap();
        Partial::beside(&target).unwrap().file().write_all(b"given up").unwrap();

        finished.publish(&target).unwrap();

        assert_eq!(fs::read(&target).unwrap(), b"whole");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
