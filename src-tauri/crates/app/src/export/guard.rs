//! Which names an export may take.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use segue_library::Header;
use segue_media::FileKind;
use segue_player::Mix;

use super::ExportKind;
use crate::{Error, Result, data_folder};

/// The file that `to` names once links are followed, if an export of this kind may be written there.
pub(super) fn target(data_dir: &Path, kind: ExportKind, to: &Path) -> Result<PathBuf> {
    let target = resolve(to)?;
    match objection(data_dir, kind, &target).map_err(Error::at(to))? {
        Some(why) => Err(Error::invalid(format!("{} {why}; choose another name", to.display()))),
        None => Ok(target),
    }
}

fn resolve(to: &Path) -> Result<PathBuf> {
    let absolute = std::path::absolute(to).map_err(Error::at(to))?;
    match (dunce::canonicalize(&absolute), absolute.parent().zip(absolute.file_name())) {
        (Err(cause), Some((folder, name))) if cause.kind() == io::ErrorKind::NotFound => {
            Ok(dunce::canonicalize(folder).map_err(Error::at(folder))?.join(name))
        }
        (resolved, _) => resolved.map_err(Error::at(to)),
    }
}

/// Why the target may not be written, as the rest of a sentence that begins with its name.
fn objection(data_dir: &Path, kind: ExportKind, target: &Path) -> io::Result<Option<String>> {
    // This comes first, since a live database must not even be opened.
    if is_kept_by_segue(data_dir, kind, target) {
        return Ok(Some("is where Segue keeps a library's own data".into()));
    }
    if kind != ExportKind::Mix && FileKind::of(target) == FileKind::Audio {
        return Ok(Some("is named as a music file".into()));
    }
    if is_log_of_database(target) {
        return Ok(Some("is part of a database".into()));
    }
    let existing = match target.metadata() {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
        existing => existing?,
    };
    if !existing.is_file() {
        return Ok(Some("exists and is not a file".into()));
    }
    if existing.len() == 0 {
        return Ok(None);
    }
    if existing.permissions().readonly() {
        return Ok(Some("is read-only".into()));
    }
    if is_live_under_another_name(data_dir, &existing) {
        return Ok(Some("is a database in use".into()));
    }
    let header = Header::of(target).map_err(io::Error::other)?;
    let is_earlier_mix = kind == ExportKind::Mix && Mix::is_written_at(target);
    Ok(match header {
        Header::Backup if kind == ExportKind::Backup => None,
        Header::Backup => Some("is a backup".into()),
        Header::Library | Header::OtherDatabase => Some("is a database, and not a backup".into()),
        Header::Other if is_earlier_mix => None,
        Header::Other if segue_media::is_audio(target) => Some("is a music file".into()),
        Header::Other if is_of_kind(kind, target)? => None,
        Header::Other => Some(format!("exists and is not {}", noun(kind))),
    })
}

/// Whether it is, or lies in, one of Segue's own entries of this data folder or of any other.
fn is_kept_by_segue(data_dir: &Path, kind: ExportKind, target: &Path) -> bool {
    let own_dir = dunce::canonicalize(data_dir).ok();
    let is_data_folder =
        |dir: &Path| own_dir.as_deref() == Some(dir) || data_folder::is_data_folder(dir);
    let is_reserved = |entry: &Path| {
        let name = entry.file_name().unwrap_or_default().to_string_lossy();
        let is_open_to_it = matches!(
            (&*name, kind),
            ("music", _) | ("backups", ExportKind::Backup) | ("snapshots", ExportKind::Memory)
        );
        let is_allowed = is_open_to_it && entry != target;
        data_folder::is_own(&name) && !is_allowed && entry.parent().is_some_and(is_data_folder)
    };
    target.ancestors().any(is_reserved)
}

/// Whether SQLite would take it for the log of a file that lies beside it.
fn is_log_of_database(target: &Path) -> bool {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    let mut databases =
        ["-wal", "-shm", "-journal"].iter().filter_map(|end| name.strip_suffix(end));
    databases.any(|database| target.with_file_name(database).is_file())
}

/// Whether it is one of this folder's databases, reached by a hard link or by a link out of the folder.
fn is_live_under_another_name(data_dir: &Path, file: &fs::Metadata) -> bool {
    let live = crate::backup::databases(data_dir).map(|database| database.path().metadata());
    live.iter().flatten().any(|live| crate::backup::is_same_file(live, file))
}

/// How much of a file is read to tell its kind.
const OPENING_BYTES: u64 = 512;

/// Whether the file's extension or its first bytes are those of this kind of export.
fn is_of_kind(kind: ExportKind, path: &Path) -> io::Result<bool> {
    let mut bytes = Vec::new();
    File::open(path)?.take(OPENING_BYTES).read_to_end(&mut bytes)?;
    let opening = String::from_utf8_lossy(&bytes);
    let extension = path.extension().unwrap_or_default();
    let ends_in = |known: &str| extension.eq_ignore_ascii_case(known);
    // Any table is a CSV file, so only what it holds shows that it is a listening history.
    Ok(match kind {
        ExportKind::Backup | ExportKind::Mix => false,
        ExportKind::Playlist => ends_in("m3u8") || ends_in("m3u") || opening.starts_with("#EXTM3U"),
        ExportKind::History => opening.starts_with("\u{feff}title,artist,"),
        ExportKind::Memory => {
            opening.starts_with("nodes:") || opening.contains("<title>Segue memory</title>")
        }
        ExportKind::Card => ends_in("png"),
    })
}

fn noun(kind: ExportKind) -> &'static str {
    match kind {
        ExportKind::Backup => "a backup",
        ExportKind::Playlist => "a playlist",
        ExportKind::History => "a listening history",
        ExportKind::Memory => "an export of memory",
        ExportKind::Mix => "a mix that Segue wrote",
        ExportKind::Card => "a picture",
    }
}

#[cfg(test)]
mod tests {
    use ExportKind::*;

    use super::*;

    #[test]
    fn an_export_replaces_only_a_file_of_its_own_kind() {
        let folder = tempfile::tempdir().unwrap();
        let data_dir = folder.path().join("data");
        let database =
            |mode: u8, id: &[u8]| [b"SQLite format 3\0\0\0", &[mode; 2][..], &[0; 48], id].concat();
        let files: [(&str, Vec<u8>, &[ExportKind]); 12] = [
            ("notes.txt", "my notes".into(), &[]),
            ("album.cue", "FILE \"a.flac\" WAVE".into(), &[]),
            ("song.wav", "too damaged to read".into(), &[]),
            ("list.M3U8", "a.flac".into(), &[Playlist]),
            ("list", "#EXTM3U\n".into(), &[Playlist]),
            ("plays.csv", "\u{feff}title,artist,album".into(), &[History]),
            ("budget.csv", "name,amount".into(), &[]),
            ("compose.yaml", "services:".into(), &[]),
            ("index.html", "<!doctype html><title>Mine</title>".into(), &[]),
            ("backup.csv", database(1, b"Segu"), &[Backup]),
            ("copy-of-library.db", database(2, b"Segu"), &[]),
            ("bookmarks.yaml", database(1, b"\0\0\0\0"), &[]),
        ];
        for (name, bytes, allowed) in files {
            let path = folder.path().join(name);
            fs::write(&path, bytes).unwrap();
            let mut kinds = vec![Backup, Playlist, History, Memory, Mix, Card];
            kinds.retain(|&kind| target(&data_dir, kind, &path).is_ok());
            assert_eq!(kinds, allowed, "{name}");
        }
    }

    #[test]
    fn no_export_takes_a_name_of_any_data_folder() {
        let folder = tempfile::tempdir().unwrap();
        let (own, other) = (folder.path().join("own"), folder.path().join("other"));
        for dir in [&own, &other] {
            for name in ["locks", "logs", "backups", "music"] {
                fs::create_dir_all(dir.join(name)).unwrap();
            }
            fs::write(dir.join("library.made"), "").unwrap();
            let is_free = |kind, name| target(&own, kind, &dir.join(name)).is_ok();
            for name in ["library.db", "memory.db-wal", "api-token", "logs/a", "logs/../memory.db"]
            {
                assert!(!is_free(Backup, name) && !is_free(History, name), "{name}");
            }
            assert!(is_free(Backup, "backups/mine.db") && !is_free(Memory, "backups/mine.yaml"));
            assert!(is_free(Playlist, "music/all.m3u8") && is_free(History, "plays.csv"));
        }
    }
}
