//! Decides which former track a track that was read is, so that what hangs on it stays with its song.

use std::collections::HashMap;

use segue_domain::{FileId, Span, fold};
use sqlx::types::Json;

use super::{Edit, ScannedFile, ScannedTrack, Tags};
use crate::{Library, Result};

/// Two rips of a song differ in length by no more than this.
const SAME_LENGTH_WITHIN_S: f64 = 2.0;

/// A track as its file last gave it.
#[derive(sqlx::FromRow)]
pub(super) struct Former {
    pub id: u32,
    pub file_id: u32,
    pub recording_id: u32,
    pub edit: Option<Json<Edit>>,
    /// It was all of its file, and no entry of a cue sheet.
    is_whole: bool,
    retired: bool,
    start_s: f64,
    end_s: Option<f64>,
    stated_s: Option<f64>,
    tags: Json<Tags>,
}

impl Library {
    /// Whether other audio in the place of the file `former` is a new rip of the same music: most
    /// of its tracks are songs that the former had.
    pub async fn is_new_rip(&self, former: FileId, file: &ScannedFile) -> Result<bool> {
        let mut formers = Former::of_files(&self.readers, &[former.0]).await?;
        formers.retain(|former| !former.retired && former.is_whole == is_whole(&file.tracks));
        let mut pairing = Pairing::new(&formers, &file.tracks);
        pairing.by_name();
        let same = pairing.paired.iter().flatten().count();
        Ok(2 * same > formers.len().min(file.tracks.len()))
    }
}

impl Former {
    /// By file, and within a file those in use first.
    pub async fn of_files(db: impl sqlx::SqliteExecutor<'_>, files: &[u32]) -> Result<Vec<Self>> {
        let formers = sqlx::query_as(
            "SELECT id, file_id, recording_id, edit, part = 0 AS is_whole, retired, start_s, end_s,
                 stated_s, tags
             FROM tracks WHERE file_id IN (SELECT value FROM json_each(?))
             ORDER BY file_id, retired, start_s",
        );
        Ok(formers.bind(Json(files)).fetch_all(db).await?)
    }

    pub fn span(&self) -> Span {
        Span { start_s: self.start_s, end_s: self.end_s }
    }

    /// For a track of the same title. With no artist to go by, only the length can tell.
    fn is_same_song(&self, track: &ScannedTrack) -> bool {
        let identities =
            |tags: &Tags| Vec::from_iter(tags.artists.iter().map(|a| fold::identity(a)));
        let former_artists = identities(&self.tags);
        let artists = identities(&track.tags);
        if former_artists.is_empty() || artists.is_empty() {
            let lengths = self.stated_s.zip(track.duration_s);
            return lengths.is_some_and(|(a, b)| (a - b).abs() <= SAME_LENGTH_WITHIN_S);
        }
        artists.iter().any(|artist| former_artists.contains(artist))
    }
}

/// Whether the file is one track, and not cut by a cue sheet.
pub(super) fn is_whole(tracks: &[ScannedTrack]) -> bool {
    matches!(tracks, [only] if only.span == Span::default())
}

/// A span's ends in milliseconds, to compare.
pub(super) fn in_ms(span: Span) -> (i64, Option<i64>) {
    let ms = |seconds: f64| (seconds * 1000.0).round() as i64;
    (ms(span.start_s), span.end_s.map(ms))
}

/// For each of a file's tracks, the one of its `formers` that it is. A place in the cue sheet plays
/// no part, since one new entry shifts all the others.
pub(super) fn pair<'a>(
    formers: &'a [Former],
    tracks: &[ScannedTrack],
    has_same_audio: bool,
) -> Vec<Option<&'a Former>> {
    if is_whole(tracks) {
        return vec![formers.iter().find(|former| former.is_whole)];
    }
    let mut pairing = Pairing::new(formers, tracks);
    pairing.free.retain(|former| !former.is_whole);
    if !has_same_audio {
        pairing.by_name();
        return pairing.paired;
    }
    // With as many entries as before, a title at other times was a mistake that has been put right.
    if pairing.free.iter().filter(|former| !former.retired).count() == tracks.len() {
        pairing.by_span();
    }
    pairing.by_title(|_, _| true);
    pairing.by_span();
    pairing.by_overlap();
    pairing.paired
}

/// Tracks that are being paired with former ones, by one kind of evidence after another.
struct Pairing<'a, 'b> {
    free: Vec<&'a Former>,
    tracks: &'b [ScannedTrack],
    /// For each track.
    paired: Vec<Option<&'a Former>>,
}

impl<'a, 'b> Pairing<'a, 'b> {
    fn new(formers: &'a [Former], tracks: &'b [ScannedTrack]) -> Self {
        Self { free: formers.iter().collect(), tracks, paired: vec![None; tracks.len()] }
    }

    fn by_span(&mut self) {
        self.by(|former| in_ms(former.span()), |track| Some(in_ms(track.span)), |_, _| true);
    }

    fn by_name(&mut self) {
        self.by_title(Former::is_same_song);
    }

    fn by_title(&mut self, fits: impl Fn(&Former, &ScannedTrack) -> bool) {
        let title =
            |track: &ScannedTrack| (!track.is_untitled).then(|| fold::identity(&track.tags.title));
        self.by(|former| fold::identity(&former.tags.title), title, fits);
    }

    fn by_overlap(&mut self) {
        self.by(|_| (), |_| Some(()), |former, track| shared(former, track) > 0.5);
    }

    /// Pairs those with equal keys that fit. Where several do, as two "Interlude"s would, the pair
    /// that shares the most time goes first.
    fn by<Key: Eq + std::hash::Hash>(
        &mut self,
        former_key: impl Fn(&Former) -> Key,
        track_key: impl Fn(&ScannedTrack) -> Option<Key>,
        fits: impl Fn(&Former, &ScannedTrack) -> bool,
    ) {
        let mut by_key: HashMap<Key, Vec<usize>> = HashMap::new();
        for (index, former) in self.free.iter().enumerate() {
            by_key.entry(former_key(former)).or_default().push(index);
        }
        let mut pairs = Vec::new();
        for (place, track) in self.tracks.iter().enumerate() {
            let key = track_key(track).filter(|_| self.paired[place].is_none());
            let fitting = (key.and_then(|key| by_key.get(&key)).into_iter().flatten())
                .filter(|&&index| fits(self.free[index], track))
                .map(|&index| (shared(self.free[index], track), place, index));
            pairs.extend(fitting);
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut free: Vec<_> = self.free.iter().copied().map(Some).collect();
        for (_, place, index) in pairs {
            if self.paired[place].is_none() {
                self.paired[place] = free[index].take();
            }
        }
        self.free = free.into_iter().flatten().collect();
    }
}

/// The time that both cover, as a share of the longer.
fn shared(former: &Former, track: &ScannedTrack) -> f64 {
    let ends = |span: Span, duration_s: Option<f64>| {
        let stated_end_s = duration_s.map(|duration_s| span.start_s + duration_s);
        (span.start_s, span.end_s.or(stated_end_s).unwrap_or(f64::from(u32::MAX)))
    };
    let (former_start_s, former_end_s) = ends(former.span(), former.stated_s);
    let (start_s, end_s) = ends(track.span, track.duration_s);
    let common_s = former_end_s.min(end_s) - former_start_s.max(start_s);
    common_s.max(0.0) / (former_end_s - former_start_s).max(end_s - start_s).max(f64::EPSILON)
}
