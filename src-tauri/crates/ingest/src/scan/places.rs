//! From the paths that were named to the places that a scan walks.

use std::{
    collections::{BTreeMap, HashSet},
    ffi::OsString,
    io,
    path::{Component, Path, PathBuf},
};

use segue_library::{Library, Root};

use super::{Result, Skipped};
use crate::disk::{self, PATIENCE};

#[derive(Debug, Clone)]
pub(super) struct Place {
    pub folder: PathBuf,
    /// The root at or above it.
    pub root: Option<Root>,
    /// These files of the folder, rather than all that is in and below it.
    pub only: Option<HashSet<OsString>>,
}

impl Place {
    /// The folder that hangs, if anything in this place does.
    pub fn volume(&self) -> &Path {
        self.root.as_ref().map_or(&self.folder, |root| &root.path)
    }

    /// The root, where the place is all of one.
    pub fn whole_root(&self) -> Option<&Root> {
        self.root.as_ref().filter(|root| self.only.is_none() && root.path == self.folder)
    }

    /// For a path that is known to be below the folder.
    pub fn covers(&self, path: &Path) -> bool {
        self.only.as_ref().is_none_or(|names| {
            path.parent() == Some(&self.folder)
                && path.file_name().is_some_and(|name| names.contains(name))
        })
    }
}

/// Makes roots of the folders among `paths`. Also returns those that cannot be reached.
pub(super) async fn adopt(
    library: &Library,
    paths: &[PathBuf],
) -> Result<(Vec<Place>, Vec<Skipped>)> {
    let roots = library.roots().await?;
    let (mut folders, mut files, mut skipped) = (Vec::new(), Vec::new(), Vec::new());
    for named in paths {
        let path: PathBuf = std::path::absolute(named).unwrap_or_default().components().collect();
        if roots.iter().any(|root| root.path == path) {
            folders.push(path);
            continue;
        }
        let is_plain = !path.components().any(|part| part == Component::ParentDir);
        let keeps_links = is_plain && root_of(&roots, &path).is_some();
        let asked = path.clone();
        match disk::attend(&path, PATIENCE, move |_| locate(asked, keeps_links)).await {
            Ok((folder, Ok(true))) => {
                library.add_root(&folder).await?;
                folders.push(folder);
            }
            Ok((file, Ok(false))) => files.push(file),
            Ok((gone, Err(error))) => match library.known_files(&gone).await?.first() {
                Some(known) if known.path == gone => files.push(gone),
                Some(_) if root_of(&roots, &gone).is_some() => folders.push(gone),
                _ => skipped.push(Skipped { path: named.clone(), reason: why_not(&error) }),
            },
            Err(stalled) => skipped.push(Skipped { path, reason: stalled.to_string() }),
        }
    }
    Ok((arrange(&library.roots().await?, folders, files), skipped))
}

/// The one spelling of a path, and whether it is a folder. Below a root, links stay as the walk
/// finds them.
fn locate(path: PathBuf, keeps_links: bool) -> (PathBuf, io::Result<bool>) {
    let is_folder = path.metadata().map(|metadata| metadata.is_dir());
    let real = match (&is_folder, path.parent(), path.file_name()) {
        _ if keeps_links => None,
        (Ok(true), ..) => dunce::canonicalize(&path).ok(),
        (_, Some(folder), Some(name)) => dunce::canonicalize(folder).ok().map(|at| at.join(name)),
        _ => None,
    };
    (real.unwrap_or(path), is_folder)
}

fn why_not(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder; check the path".into(),
        _ => format!("{error}; check the path and its permissions"),
    }
}

pub(crate) fn root_of<'a>(roots: &'a [Root], path: &Path) -> Option<&'a Root> {
    roots.iter().find(|root| path.starts_with(&root.path))
}

/// Places that do not overlap. A part of an offline root stands for all of it, since the root
/// comes back as a whole.
pub(super) fn arrange(roots: &[Root], folders: Vec<PathBuf>, files: Vec<PathBuf>) -> Vec<Place> {
    let offline = files.iter().filter_map(|file| root_of(roots, file).filter(|root| !root.online));
    let rooted = folders.into_iter().filter_map(|folder| {
        let root = root_of(roots, &folder)?;
        Some(if root.online { folder } else { root.path.clone() })
    });
    let mut folders: Vec<PathBuf> = rooted.chain(offline.map(|root| root.path.clone())).collect();
    folders.sort();
    folders.dedup_by(|inner, outer| inner.starts_with(outer));

    let mut chosen: BTreeMap<PathBuf, HashSet<OsString>> = BTreeMap::new();
    for file in files.iter().filter(|file| !folders.iter().any(|folder| file.starts_with(folder))) {
        if let (Some(folder), Some(name)) = (file.parent(), file.file_name()) {
            chosen.entry(folder.to_owned()).or_default().insert(name.to_owned());
        }
    }
    let whole = folders.into_iter().map(|folder| (folder, None));
    let places = whole.chain(chosen.into_iter().map(|(folder, names)| (folder, Some(names))));
    let place = |(folder, only): (PathBuf, _)| Place {
        root: root_of(roots, &folder).cloned(),
        folder,
        only,
    };
    places.map(place).collect()
}
