//! Finds the tracks that another program means by a path, or by a title and an artist.

use std::{
    collections::HashMap,
    path::{Component, Path, PathBuf},
};

use segue_domain::{ProfileId, Span, Track, TrackId, fold};
use segue_library::{Library, TrackQuery};
use segue_media::{Location, comparable};

use super::Result;

/// How far a written start may lie from a track's own.
const START_SLACK_S: f64 = 1.0;

pub(super) struct Finder {
    /// By their paths read backwards, so that those with one ending are neighbours. A file's
    /// tracks are in the order that they play.
    tracks: Vec<(String, Track)>,
    starts: HashMap<TrackId, f64>,
    by_title: HashMap<String, Vec<usize>>,
    roots: Vec<PathBuf>,
}

impl Finder {
    pub async fn load(library: &Library, profile: ProfileId) -> Result<Self> {
        let ids = library.track_ids(profile, &TrackQuery::default()).await?;
        let tracks = library.tracks(profile, &ids).await?;
        let starts = spans_of_parts(library, &tracks).await?.into_iter();
        let starts = starts.map(|(track, span)| (track, span.start_s)).collect();
        let roots = library.roots().await?.into_iter().map(|root| root.path).collect();
        Ok(Self::new(tracks, starts, roots))
    }

    fn new(tracks: Vec<Track>, starts: HashMap<TrackId, f64>, roots: Vec<PathBuf>) -> Self {
        let mut tracks: Vec<_> =
            tracks.into_iter().map(|track| (backwards(&track.path), track)).collect();
        let start = |track: &Track| starts.get(&track.id).copied().unwrap_or_default();
        tracks.sort_by(|(a_key, a), (b_key, b)| {
            let by_path = a_key.cmp(b_key).then_with(|| a.path.cmp(&b.path));
            by_path.then_with(|| start(a).total_cmp(&start(b)))
        });
        let mut by_title: HashMap<_, Vec<_>> = HashMap::new();
        for (index, (_, track)) in tracks.iter().enumerate() {
            by_title.entry(fold::identity(&track.title)).or_default().push(index);
        }
        Self { tracks, starts, by_title, roots }
    }

    /// The tracks of the file that a list in `folder` means: all, or the one at `start_s`.
    pub fn at(&self, location: &Location, folder: &Path, start_s: Option<f64>) -> Vec<&Track> {
        let file = self.file(&location.from_folder(folder));
        let file = file.or_else(|| self.file(&location.unescaped().from_folder(folder)));
        let mut tracks: Vec<_> = file.into_iter().flatten().map(|(_, track)| track).collect();
        if let (Some(start_s), true) = (start_s, tracks.len() > 1) {
            let has_begun = |track: &&Track| {
                self.starts.get(&track.id).is_some_and(|own| *own <= start_s + START_SLACK_S)
            };
            tracks = tracks.into_iter().rfind(has_begun).into_iter().collect();
        }
        tracks
    }

    /// The one file whose path ends most like `path`. The rest may be another computer's.
    fn file(&self, path: &Path) -> Option<&[(String, Track)]> {
        let path = without_dots(path);
        let key = backwards(&path);
        let at = self.tracks.partition_point(|(held, _)| *held < key);
        let neighbours = self.tracks[at.saturating_sub(1)..].iter().take(2);
        let alike = |held: &str| key.bytes().zip(held.bytes()).take_while(|(a, b)| a == b).count();
        let alike = neighbours.map(|(held, _)| alike(held)).max()?;
        let ending = &key[..=key.as_bytes()[..alike].iter().rposition(|&byte| byte == b'/')?];

        let first = self.tracks.partition_point(|(held, _)| held.as_str() < ending);
        let count = self.tracks[first..].partition_point(|(held, _)| held.starts_with(ending));
        let files = || self.tracks[first..first + count].chunk_by(|a, b| a.1.path == b.1.path);
        let exact = files().take_while(|file| file[0].0 == key).find(|file| file[0].1.path == path);
        let file = exact
            .or_else(|| only(files()))
            .or_else(|| only(files().filter(|file| file[0].1.available)))?;
        let is_in_a_root = self.roots.iter().any(|root| file[0].1.path.parent() == Some(root));
        (is_in_a_root || !is_common_name(ending)).then_some(file)
    }

    /// `None` where different artists have that title and none is named.
    pub fn named(&self, title: &str, artist: &str, album: &str) -> Option<&Track> {
        let (artist, album) = (fold::identity(artist), fold::identity(album));
        let titled = self.by_title.get(&fold::identity(title))?.iter();
        let mut tracks: Vec<&Track> = titled.map(|&index| &self.tracks[index].1).collect();
        tracks.retain(|track| artist.is_empty() || is_by(track, &artist));
        let is_on_album =
            |track: &&Track| track.album.as_deref().is_some_and(|own| fold::identity(own) == album);
        if tracks.iter().any(is_on_album) {
            tracks.retain(is_on_album);
        }
        let best = tracks.iter().copied().min_by_key(|track| (!track.available, track.id))?;
        let is_clear =
            !artist.is_empty() || tracks.iter().all(|own| own.artist_ids == best.artist_ids);
        is_clear.then_some(best)
    }
}

/// The spans of those tracks that share their file with another.
async fn spans_of_parts(library: &Library, tracks: &[Track]) -> Result<Vec<(TrackId, Span)>> {
    let mut by_path: HashMap<_, Vec<_>> = HashMap::new();
    for track in tracks {
        by_path.entry(track.path.as_os_str()).or_default().push(track.id);
    }
    let parts: Vec<_> = by_path.into_values().filter(|ids| ids.len() > 1).flatten().collect();
    Ok(library.playables(&parts).await?.into_iter().map(|part| (part.track, part.span)).collect())
}

fn is_by(track: &Track, artist: &str) -> bool {
    let together = track.artists.concat();
    let mut names = track.credit.iter().chain(&track.artists).chain([&together]);
    names.any(|name| fold::identity(name) == artist)
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// A bare name that many albums have, such as `01.mp3` or `Track 3.flac`, is no evidence.
fn is_common_name(ending: &str) -> bool {
    let Some((name, "")) = ending.split_once('/') else { return false };
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let letters: String = stem.chars().filter(|c| c.is_alphabetic()).collect();
    ["", "track", "intro", "outro", "cdimage", "image"].contains(&letters.as_str())
}

/// `ebb.mp3/tides/mira/`
fn backwards(path: &Path) -> String {
    let names = path.components().rev().filter(|part| matches!(part, Component::Normal(_)));
    names.map(|name| comparable(&name.as_os_str().to_string_lossy()) + "/").collect()
}

fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(plain.pop()),
            part => plain.push(part),
        }
    }
    plain
}
