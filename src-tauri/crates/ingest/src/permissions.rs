//! Who may read the files that Segue makes. They are their owner's alone, except those that the listener
//! asked for in a folder that others use, such as a playlist for another player.
//!
//! On Windows a file takes its folder's permissions, and these functions do nothing.

use std::{fs, io, path::Path, sync::OnceLock};

/// The permission bits of the group and of other accounts.
#[cfg(unix)]
const OTHERS: u32 = 0o077;

/// The file mode creation mask that the process was started with.
static USUAL_MASK: OnceLock<u32> = OnceLock::new();

/// Makes every file that this process or its children create from now on its owner's alone.
pub fn make_new_files_private() {
    #[cfg(unix)]
    // SAFETY: `umask` cannot fail, and touches no memory.
    USUAL_MASK.get_or_init(|| unsafe { libc::umask(OTHERS as libc::mode_t) } as _);
}

/// Whether other accounts have any right to it.
pub fn is_shared(file: &fs::Metadata) -> bool {
    #[cfg(unix)]
    return mode_of(file) & OTHERS != 0;
    #[cfg(not(unix))]
    {
        let _ = file;
        false
    }
}

/// Takes away every right that other accounts have to it. A link is left alone, and so is a folder
/// such as `/tmp`, whose sticky bit says that it is everybody's.
pub fn make_private(path: &Path) -> io::Result<()> {
    let file = path.symlink_metadata()?;
    if file.is_symlink() || !is_shared(&file) {
        return Ok(());
    }
    #[cfg(unix)]
    if !(file.is_dir() && mode_of(&file) & 0o1000 != 0) {
        set_mode(path, mode_of(&file) & !OTHERS)?;
    }
    Ok(())
}

/// Gives a new file or folder the permissions that any other program would, unless it lies in a
/// private folder. A disk that has no permissions is no failure.
pub fn share_as_usual(path: &Path) {
    let folder = path.parent().and_then(|folder| folder.metadata().ok());
    #[cfg(unix)]
    if let (Some(mask), Ok(file)) = (USUAL_MASK.get(), path.metadata())
        && folder.as_ref().is_some_and(is_shared)
    {
        let most = if file.is_dir() { 0o777 } else { 0o666 };
        set_mode(path, mode_of(&file) | (most & !mask)).ok();
    }
    #[cfg(not(unix))]
    let _ = (folder, &USUAL_MASK);
}

/// Makes a folder and those above it, each as [`share_as_usual`] says.
pub(crate) fn create_folders(path: &Path) -> io::Result<()> {
    let missing: Vec<_> = path.ancestors().take_while(|folder| !folder.exists()).collect();
    fs::create_dir_all(path)?;
    missing.into_iter().rev().for_each(share_as_usual);
    Ok(())
}

#[cfg(unix)]
fn mode_of(file: &fs::Metadata) -> u32 {
    std::os::unix::fs::PermissionsExt::mode(&file.permissions())
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode))
}
