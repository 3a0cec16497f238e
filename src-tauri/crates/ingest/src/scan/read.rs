//! Reads one file, with its cue sheet and lyrics, into what the catalogue keeps.

use std::{
    collections::HashMap,
    io,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::OnceLock,
};

use segue_domain::Facet;
use segue_library::{FileChange, FolderEncoding, ScannedFile, ScannedTrack, Stamp, Tags};
use segue_media::{CueFile, CueSheet, Encoding, FileTrack, Surroundings, Unreadable};

use super::{
    ScanReport, Skipped,
    walk::{Found, Stamped},
};

/// A file that cannot be used, or a part of one.
pub(super) struct Refusal {
    path: PathBuf,
    stamp: Stamp,
    code: &'static str,
    reason: String,
}

impl Refusal {
    pub fn new(path: PathBuf, stamp: Stamp, why: &Unreadable) -> Self {
        Self { path, stamp, code: why.code(), reason: why.to_string() }
    }

    fn of(file: &Stamped, why: &Unreadable) -> Self {
        Self::new(file.path.clone(), file.stamp, why)
    }

    pub fn noted_in(self, report: &mut ScanReport) -> FileChange {
        let Self { path, stamp, code, reason } = self;
        report.skipped.push(Skipped { path: path.clone(), reason: reason.clone() });
        FileChange::Skipped { path, stamp, code: code.to_owned(), detail: reason }
    }
}

/// The cue sheets of one folder. They are read once, when any of its audio is.
pub(super) struct CueSheets {
    sheets: Vec<Stamped>,
    audio: Vec<PathBuf>,
    paired: OnceLock<HashMap<PathBuf, CueFile>>,
}

impl CueSheets {
    pub fn new(sheets: Vec<Stamped>, audio: Vec<PathBuf>) -> Self {
        Self { sheets, audio, paired: OnceLock::new() }
    }

    fn part_for(
        &self,
        path: &Path,
        encoding: Option<Encoding>,
        refusals: &mut Vec<Refusal>,
    ) -> Option<&CueFile> {
        let pair = || {
            let audio: Vec<&Path> = self.audio.iter().map(PathBuf::as_path).collect();
            let mut sheets = Vec::new();
            for file in &self.sheets {
                match CueSheet::read(&file.path, encoding) {
                    Ok(sheet) => sheets.push((file.path.as_path(), sheet)),
                    Err(why) => refusals.push(Refusal::of(file, &why)),
                }
            }
            let parts = CueSheet::pair(sheets, &audio).into_iter().zip(&self.audio);
            parts.filter_map(|(part, path)| Some((path.clone(), part?))).collect()
        };
        self.paired.get_or_init(pair).get(path)
    }
}

/// `None` for a file that gives no tracks. A parser's fault costs that one file.
pub(super) fn read(
    found: &Found,
    root: Option<&Path>,
    encodings: &[FolderEncoding],
    refusals: &mut Vec<Refusal>,
) -> Option<ScannedFile> {
    let encoding = encoding_for(&found.file.path, encodings);
    let outcome = catch_unwind(AssertUnwindSafe(|| read_whole(found, root, encoding, refusals)));
    match outcome.unwrap_or_else(|_| Err(Unreadable::Damaged("it cannot be parsed".into()))) {
        Ok(file) => return Some(file),
        Err(Unreadable::Io(error)) if error.kind() == io::ErrorKind::NotFound => {}
        Err(Unreadable::NotAudio | Unreadable::Empty | Unreadable::Io(_)) if !found.is_expected => {
        }
        Err(why) => refusals.push(Refusal::of(&found.file, &why)),
    }
    None
}

/// The listener's choice for the nearest folder above `path`.
pub(crate) fn encoding_for(path: &Path, encodings: &[FolderEncoding]) -> Option<Encoding> {
    let nearest = encodings.iter().rfind(|chosen| path.starts_with(&chosen.folder))?;
    Encoding::named(&nearest.encoding)
}

fn read_whole(
    found: &Found,
    root: Option<&Path>,
    encoding: Option<Encoding>,
    refusals: &mut Vec<Refusal>,
) -> Result<ScannedFile, Unreadable> {
    let Stamped { path, stamp } = &found.file;
    let audio = segue_media::read(path, encoding)?;
    refusals.extend(audio.left_out.iter().map(|why| Refusal {
        reason: format!("{why}, so the track was added without it"),
        ..Refusal::of(&found.file, why)
    }));
    let cue = found.sheets.as_ref().and_then(|sheets| sheets.part_for(path, encoding, refusals));
    let lyrics = found.lyrics.as_ref().and_then(|file| {
        let lyrics = segue_media::read_lyrics(&file.path, encoding);
        lyrics.map_err(|why| refusals.push(Refusal::of(file, &why))).ok().flatten()
    });
    let hash = audio.identity.hash.0;
    let coarse_hash = audio.identity.coarse_hash.map(|hash| hash.0);
    let format = audio.format.name().to_owned();
    let tracks = audio.into_tracks(Surroundings { root, cue, lyrics, encoding });
    let tracks = tracks.into_iter().map(scanned).collect();
    Ok(ScannedFile { path: path.clone(), hash, coarse_hash, stamp: *stamp, format, tracks })
}

fn scanned(FileTrack { span, duration_s, tags, is_untitled, lyrics }: FileTrack) -> ScannedTrack {
    let labels =
        [(Facet::Genre, tags.genres), (Facet::Mood, tags.moods), (Facet::Language, tags.languages)];
    ScannedTrack {
        span,
        duration_s,
        is_untitled,
        lyrics,
        tags: Tags {
            title: tags.title,
            artists: tags.artists,
            credit: tags.credit,
            album: tags.album,
            album_artist: tags.album_artist,
            compilation: tags.compilation,
            disc_no: tags.disc_no,
            track_no: tags.track_no,
            year: tags.year,
            musicbrainz_artist_id: tags.musicbrainz_artist_id,
            composer: tags.composer,
            work: tags.work,
            movement: tags.movement,
            labels: labels.into_iter().filter(|(_, names)| !names.is_empty()).collect(),
            track_loudness: tags.track_loudness,
            album_loudness: tags.album_loudness,
            rating: tags.rating,
            plays: tags.plays,
        },
    }
}
