//! Finds the row that a file had before it was moved or renamed.

use std::{
    collections::{BTreeSet, HashMap, HashSet},
    io,
    path::{Path, PathBuf},
};

use segue_domain::FileId;
use segue_library::{KnownFile, Library, ScannedFile};
use segue_media::AudioHash;

use super::{Result, places::root_of, walk};
use crate::disk::{self, PATIENCE};

/// A file's old path and its new one.
pub(super) struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
}

pub(super) struct Moves {
    /// What this scan found to be gone, each with whether it was there until now.
    gone: HashMap<FileId, bool>,
    looked_up: HashSet<u128>,
    /// Rows whose audio is no longer at their path: by hash, then by path read backwards, so that
    /// the copy whose path ends most alike is a neighbour.
    vacated: BTreeSet<(u128, Vec<u8>, FileId)>,
    former_paths: HashMap<FileId, PathBuf>,
    claimed: HashMap<FileId, Move>,
}

impl Moves {
    pub fn new(gone: HashMap<FileId, bool>) -> Self {
        Self {
            gone,
            looked_up: HashSet::new(),
            vacated: BTreeSet::new(),
            former_paths: HashMap::new(),
            claimed: HashMap::new(),
        }
    }

    /// Learns which rows with these hashes have lost their files.
    pub async fn look_up(&mut self, library: &Library, mut hashes: Vec<u128>) -> Result<()> {
        hashes.retain(|&hash| self.looked_up.insert(hash));
        if hashes.is_empty() {
            return Ok(());
        }
        let rows = library.files_with_hashes(&hashes).await?.into_iter();
        let (mut vacated, unsure): (Vec<_>, Vec<_>) =
            rows.partition(|row| self.gone.contains_key(&row.id));
        for (volume, mut rows) in by_volume(library, unsure).await? {
            let check = disk::attend(&volume, PATIENCE, move |pulse| {
                rows.retain(|row| {
                    pulse.beat();
                    has_left(row)
                });
                rows
            });
            vacated.extend(check.await.unwrap_or_default());
        }
        self.vacated.extend(vacated.iter().map(|row| (row.hash, backwards(&row.path), row.id)));
        self.former_paths.extend(vacated.into_iter().map(|row| (row.id, row.path)));
        Ok(())
    }

    /// The row that `file` has moved from, which no other file can then have.
    pub fn claim(&mut self, file: &ScannedFile) -> Option<FileId> {
        if self.vacated.is_empty() {
            return None;
        }
        let row = self.take_vacated(file.hash, &file.path);
        let row = row.or_else(|| self.take_vacated(file.coarse_hash?, &file.path))?;
        let from = self.former_paths.remove(&row).unwrap_or_default();
        self.claimed.insert(row, Move { from, to: file.path.clone() });
        Some(row)
    }

    /// Of the vacated rows with this hash, the one whose path ends most like `path`.
    fn take_vacated(&mut self, hash: u128, path: &Path) -> Option<FileId> {
        let own = (hash, backwards(path), FileId(0));
        let neighbours =
            [self.vacated.range(..&own).next_back(), self.vacated.range(&own..).next()];
        let copies = neighbours.into_iter().flatten();
        let alike = |path: &[u8]| path.iter().zip(&own.1).take_while(|(a, b)| a == b).count();
        let best = copies.filter(|key| key.0 == hash).max_by_key(|key| alike(&key.1))?.clone();
        self.vacated.remove(&best);
        Some(best.2)
    }

    pub fn is_claimed(&self, file: FileId) -> bool {
        self.claimed.contains_key(&file)
    }

    pub fn into_made(self) -> Vec<Move> {
        self.claimed.into_values().collect()
    }

    /// Files that went with this scan, and turned up nowhere else.
    pub fn missing(&self) -> u32 {
        self.gone.iter().filter(|&(&id, &was_there)| was_there && !self.is_claimed(id)).count()
            as u32
    }
}

async fn by_volume(
    library: &Library,
    rows: Vec<KnownFile>,
) -> Result<HashMap<PathBuf, Vec<KnownFile>>> {
    let roots = if rows.is_empty() { Vec::new() } else { library.roots().await? };
    let mut volumes: HashMap<_, Vec<_>> = HashMap::new();
    for row in rows {
        let root = root_of(&roots, &row.path).map(|root| root.path.as_path());
        let volume = root.or(row.path.parent()).unwrap_or(&row.path).to_owned();
        volumes.entry(volume).or_default().push(row);
    }
    Ok(volumes)
}

fn has_left(row: &KnownFile) -> bool {
    match row.path.metadata().map(|metadata| walk::stamp(&metadata)) {
        Err(error) => {
            matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
        }
        Ok(stamp) if stamp == row.stamp => false,
        Ok(_) => !segue_media::identity(&row.path).is_ok_and(|identity| {
            [Some(identity.hash), identity.coarse_hash].contains(&Some(AudioHash(row.hash)))
        }),
    }
}

fn backwards(path: &Path) -> Vec<u8> {
    path.as_os_str().as_encoded_bytes().iter().rev().copied().collect()
}
