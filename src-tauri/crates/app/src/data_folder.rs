//! The data folder: which names in it are Segue's, and keeping them from other accounts.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use segue_ingest::permissions::{is_shared, make_private};
use walkdir::WalkDir;

use crate::{Error, Result};

/// How the names of Segue's own files begin.
const FILES: [&str; 11] = [
    "library.db",
    "library.made",
    "memory.db",
    "memory.made",
    "memory.lock",
    crate::backup::PENDING_MEMORY,
    "api-token",
    "installation",
    "player-socket",
    "window.json",
    "geometry.json",
];
const SMALL_FOLDERS: [&str; 6] =
    ["backups", "locks", "logs", "now-playing", "scratch", "snapshots"];
/// The folders that may hold too many files to go through at every start.
const LARGE_FOLDERS: [&str; 5] = ["covers", "music", "neo4j", "staging", "webview"];

/// Whether Segue keeps something under this name in a data folder. The listener may have chosen a
/// folder that holds other things too, and those are left alone.
pub(crate) fn is_own(name: &str) -> bool {
    let name = name.to_lowercase();
    FILES.iter().any(|file| name.starts_with(file))
        || SMALL_FOLDERS.contains(&name.as_str())
        || LARGE_FOLDERS.contains(&name.as_str())
}

/// Whether any Segue has kept a library in this folder.
pub(crate) fn is_data_folder(dir: &Path) -> bool {
    dir.join("locks").is_dir() && !segue_library::Library::database(dir).is_new()
}

/// Makes the folder if need be, and its owner's alone, with all that Segue keeps in it. Returns its
/// absolute path. What cannot be made private is for the doctor to report.
pub(crate) fn prepare(dir: &Path) -> Result<PathBuf> {
    let dir = std::path::absolute(dir).map_err(Error::at(dir))?;
    fs::create_dir_all(&dir).map_err(Error::at(&dir))?;
    let real = dunce::canonicalize(&dir).map_err(Error::at(&dir))?;
    for path in shared_paths(&real) {
        match make_private(&path) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => {
                tracing::warn!(%error, path = %path.display(), "cannot keep other accounts out");
                break;
            }
            _ => {}
        }
    }
    Ok(dir)
}

/// Whatever of Segue's other accounts have a right to. A folder comes after its contents, so that it
/// is private only once they are, and can be passed over from then on.
pub(crate) fn shared_paths(dir: &Path) -> impl Iterator<Item = PathBuf> {
    let is_open = |path: &Path| path.metadata().is_ok_and(|file| is_shared(&file));
    let is_dir_open = is_open(dir);
    let own = fs::read_dir(dir).into_iter().flatten().flatten().filter(move |entry| {
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_large = LARGE_FOLDERS.contains(&name.as_str());
        is_own(&name) && (!is_large || is_dir_open || is_open(&entry.path()))
    });
    let walk = |entry: fs::DirEntry| {
        WalkDir::new(entry.path()).follow_root_links(false).contents_first(true)
    };
    own.flat_map(walk)
        .flatten()
        .filter(|entry| !entry.path_is_symlink())
        .map(walkdir::DirEntry::into_path)
        .chain([dir.to_owned()])
        .filter(move |path| is_open(path))
}
