//! Lists a place's audio files, with what lies beside them. Opens none of them.

use std::{
    collections::{HashMap, HashSet, VecDeque},
    ffi::{OsStr, OsString},
    fs::{self, Metadata},
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::UNIX_EPOCH,
};

use segue_library::Stamp;
use segue_media::{FileKind, comparable};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{places::Place, read::CueSheets};
use crate::disk::Pulse;

/// Bins, snapshots and indexes of NAS boxes and operating systems.
const LITTER: [&str; 13] = [
    "#recycle",
    "#snapshot",
    "$recycle.bin",
    "@eadir",
    "@recently-snapshot",
    "@recycle",
    "@sharesnap",
    "@tmp",
    "__macosx",
    "lost+found",
    "network trash folder",
    "recycler",
    "system volume information",
];

#[derive(Debug, Clone)]
pub(super) struct Stamped {
    pub path: PathBuf,
    pub stamp: Stamp,
}

pub(super) struct Found {
    pub file: Stamped,
    /// Its name promises audio, or the listener chose it, so it is a problem if it is not.
    pub is_expected: bool,
    pub lyrics: Option<Box<Stamped>>,
    pub sheets: Option<Arc<CueSheets>>,
}

#[derive(Default)]
pub(super) struct Walked {
    /// Folder by folder, in order of name.
    pub found: Vec<Found>,
    /// Cue sheets and lyrics.
    pub sidecars: Vec<Stamped>,
    pub refused: Vec<(PathBuf, io::Error)>,
}

/// Hidden names too, but `...And Justice for All` and `.38 Special` are music.
pub fn is_litter(name: &OsStr) -> bool {
    match name.as_encoded_bytes() {
        [b'.', b'_' | b'@', ..] => true,
        name @ [b'.', first, ..] => first.is_ascii_alphabetic() && !name.contains(&b' '),
        name => LITTER.iter().any(|litter| name.eq_ignore_ascii_case(litter.as_bytes())),
    }
}

pub(super) fn walk(place: &Place, pulse: &Pulse) -> Walked {
    let mut walked = Walked::default();
    let mut folders = Folders::of(place);
    while let Some(folder) = folders.next() {
        let listing = Listing::of(&folder, place.only.as_ref(), pulse, &mut walked.refused);
        if place.only.is_none() {
            folders.add(&listing);
        }
        listing.add_to(&mut walked, place.only.as_ref());
    }
    walked
}

/// Whether a walk would find any audio. It stops at the first.
pub(super) fn holds_audio(place: &Place, pulse: &Pulse) -> bool {
    let mut folders = Folders::of(place);
    while let Some(folder) = folders.next() {
        let mut names = fs::read_dir(&folder).into_iter().flatten().flatten();
        let is_audio =
            |name: OsString| !is_litter(&name) && FileKind::of(Path::new(&name)) == FileKind::Audio;
        if names.any(|entry| is_audio(entry.file_name()) && !entry.path().is_dir()) {
            return true;
        }
        let listing = Listing::of(&folder, None, pulse, &mut Vec::new());
        if listing.audio.iter().any(|(file, _)| segue_media::is_audio(&file.path)) {
            return true;
        }
        folders.add(&listing);
    }
    false
}

/// The folders still to list. Links come last and lead to each real folder once, so loops end.
struct Folders {
    plain: Vec<PathBuf>,
    links: VecDeque<PathBuf>,
    /// Where the root and each link that was followed really are.
    entered: Vec<PathBuf>,
}

impl Folders {
    fn of(place: &Place) -> Self {
        let entered = dunce::canonicalize(place.volume()).into_iter().collect();
        Self { plain: vec![place.folder.clone()], links: VecDeque::new(), entered }
    }

    fn add(&mut self, listing: &Listing) {
        self.plain.extend(listing.folders.iter().rev().cloned());
        self.links.extend(listing.links.iter().cloned());
    }

    fn next(&mut self) -> Option<PathBuf> {
        if let Some(folder) = self.plain.pop() {
            return Some(folder);
        }
        while let Some(link) = self.links.pop_front() {
            let Ok(real) = dunce::canonicalize(&link) else { continue };
            let overlaps = |seen: &PathBuf| real.starts_with(seen) || seen.starts_with(&real);
            if !self.entered.iter().any(overlaps) {
                self.entered.push(real);
                return Some(link);
            }
        }
        None
    }
}

#[derive(Default)]
struct Listing {
    folders: Vec<PathBuf>,
    links: Vec<PathBuf>,
    audio: Vec<(Stamped, FileKind)>,
    sheets: Vec<Stamped>,
    lyrics: Vec<Stamped>,
}

impl Listing {
    fn of(
        folder: &Path,
        chosen: Option<&HashSet<OsString>>,
        pulse: &Pulse,
        refused: &mut Vec<(PathBuf, io::Error)>,
    ) -> Self {
        let mut listing = Self::default();
        let entries = fs::read_dir(folder).and_then(|entries| {
            let named = entries.map(|entry| {
                pulse.beat();
                entry.map(|entry| (entry.file_name(), entry))
            });
            named.collect::<io::Result<Vec<_>>>()
        });
        let mut entries = entries.unwrap_or_else(|error| {
            refused.extend(is_refusal(&error).then(|| (folder.to_owned(), error)));
            Vec::new()
        });
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        for (name, entry) in entries.iter().filter(|(name, _)| !is_litter(name)) {
            pulse.beat();
            let is_chosen = chosen.is_some_and(|names| names.contains(name));
            let kind = match FileKind::of(Path::new(name)) {
                FileKind::Other | FileKind::Unnamed if is_chosen => FileKind::Audio,
                kind => kind,
            };
            if let (Err(error), FileKind::Audio) = (listing.add(entry, kind), kind) {
                // A link that leads nowhere is worth a word; a file that has just gone is not.
                let is_there = entry.metadata().is_ok() || is_refusal(&error);
                let is_wanted = is_chosen || chosen.is_none();
                refused.extend((is_there && is_wanted).then(|| (entry.path(), error)));
            }
        }
        listing
    }

    fn add(&mut self, entry: &fs::DirEntry, kind: FileKind) -> io::Result<()> {
        let (path, file_type) = (entry.path(), entry.file_type()?);
        let metadata = match kind {
            _ if file_type.is_dir() => {
                self.folders.push(path);
                return Ok(());
            }
            _ if file_type.is_symlink() => path.metadata()?,
            FileKind::Image | FileKind::Other => return Ok(()),
            _ => entry.metadata()?,
        };
        let file = Stamped { path, stamp: stamp(&metadata) };
        match kind {
            _ if metadata.is_dir() => self.links.push(file.path),
            // Opening a pipe would wait for ever.
            _ if !metadata.is_file() => {}
            FileKind::Audio | FileKind::Unnamed => self.audio.push((file, kind)),
            FileKind::CueSheet => self.sheets.push(file),
            FileKind::Lyrics => self.lyrics.push(file),
            FileKind::Image | FileKind::Other => {}
        }
        Ok(())
    }

    fn add_to(self, walked: &mut Walked, chosen: Option<&HashSet<OsString>>) {
        // Which audio a sheet is for shows only once it is read, so each counts for all.
        let sheets_digest = self.sheets.iter().fold(0, digest);
        let sheets = (!self.sheets.is_empty()).then(|| {
            let audio = self.audio.iter().filter(|(_, kind)| *kind == FileKind::Audio);
            let audio = audio.map(|(file, _)| file.path.clone()).collect();
            Arc::new(CueSheets::new(self.sheets.clone(), audio))
        });
        // In reverse, so that `.lrc` takes the place of `.txt`.
        let lyrics: HashMap<String, &Stamped> =
            self.lyrics.iter().rev().map(|file| (key(file.path.file_stem()), file)).collect();
        for (mut file, kind) in self.audio {
            let name = file.path.file_name();
            if chosen.zip(name).is_some_and(|(names, name)| !names.contains(name)) {
                continue;
            }
            let names = [file.path.file_stem(), name].into_iter().filter(|_| !lyrics.is_empty());
            let lyrics = names.filter_map(|name| lyrics.get(&key(name)).copied()).next();
            file.stamp.sidecars ^= lyrics.into_iter().fold(sheets_digest, digest);
            walked.found.push(Found {
                file,
                is_expected: kind == FileKind::Audio,
                lyrics: lyrics.cloned().map(Box::new),
                sheets: sheets.clone(),
            });
        }
        walked.sidecars.extend(self.sheets.into_iter().chain(self.lyrics));
    }
}

fn key(name: Option<&OsStr>) -> String {
    comparable(&name.unwrap_or_default().to_string_lossy())
}

fn is_refusal(error: &io::Error) -> bool {
    error.kind() != io::ErrorKind::NotFound
}

pub(super) fn stamp(metadata: &Metadata) -> Stamp {
    let modified = metadata.modified().ok().and_then(|at| at.duration_since(UNIX_EPOCH).ok());
    let modified_ns = modified.map_or(0, |since| since.as_nanos() as i64);
    Stamp { size: metadata.len(), modified_ns, sidecars: last_touched(metadata) }
}

/// Taggers can keep a file's size and its time of modification, but not this.
#[cfg(unix)]
fn last_touched(metadata: &Metadata) -> u64 {
    use std::os::unix::fs::MetadataExt;
    (metadata.ctime() << 30 | metadata.ctime_nsec()).cast_unsigned()
}

#[cfg(not(unix))]
fn last_touched(_: &Metadata) -> u64 {
    0
}

fn digest(so_far: u64, file: &Stamped) -> u64 {
    let Stamp { size, modified_ns, sidecars } = file.stamp;
    let bytes = [size, modified_ns.cast_unsigned(), sidecars].map(u64::to_le_bytes);
    xxh3_64_with_seed(bytes.as_flattened(), so_far)
}
