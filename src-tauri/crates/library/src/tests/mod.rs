//! The library through its public methods, on real files in a temporary folder.

mod backups;
mod browsing;
mod editing;
mod identity;
mod journeys;
mod listening;
mod opening;
mod saying;
mod searching;
mod sharing;
mod standing;
mod undoing;

use std::{ops::Deref, path::PathBuf};

use segue_domain::{
    Bpm, Descriptors, Embedding, EncoderId, Encoders, Facet, FileId, LyricLine, Lyrics, Signal,
    SignalKind, Timestamp, Track, TrackFacts, TrackId,
};
use tempfile::TempDir;

use self::saying::dislike;
use crate::*;

struct Fixture {
    library: Library,
    folder: TempDir,
}

impl Deref for Fixture {
    type Target = Library;

    fn deref(&self) -> &Library {
        &self.library
    }
}

impl Fixture {
    async fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { library: Library::open(folder.path()).await.unwrap(), folder }
    }

    /// Shares nothing with the first but the folder, as another process would.
    async fn second_handle(&self) -> Library {
        Library::open(self.folder.path()).await.unwrap()
    }

    async fn add<const N: usize>(&self, files: [ScannedFile; N]) -> [TrackId; N] {
        let reads = files.map(|file| FileChange::Read { known: None, file });
        self.apply(reads.into()).await.unwrap().concat().try_into().unwrap()
    }

    /// Reads `file` as what has become of the file of `track`.
    async fn reread(&self, track: TrackId, file: ScannedFile) -> Vec<TrackId> {
        let known = Some(self.file_of(track).await);
        self.apply(vec![FileChange::Read { known, file }]).await.unwrap().concat()
    }

    async fn file_of(&self, track: TrackId) -> FileId {
        self.known_files(&self.row(track).await.path).await.unwrap()[0].id
    }

    async fn lose(&self, track: TrackId) {
        self.apply(vec![FileChange::Missing(self.file_of(track).await)]).await.unwrap();
    }

    async fn row(&self, track: TrackId) -> Track {
        self.track(DEFAULT_PROFILE, track).await.unwrap()
    }

    async fn fact(&self, track: TrackId) -> TrackFacts {
        self.facts(&encoders(), &[track]).await.unwrap().remove(0)
    }

    async fn signal(&self, track: TrackId, kind: SignalKind) {
        let signal = Signal { track, kind, at: Timestamp(1000) };
        self.record(DEFAULT_PROFILE, &[signal]).await.unwrap();
    }

    async fn hear(&self, track: TrackId) {
        self.store_analysis(&encoders().acoustic, vec![analysed(track)], |a, b| a == b)
            .await
            .unwrap();
    }

    async fn within(&self, scope: Scope) -> Vec<TrackId> {
        let query = TrackQuery { scope, ..Default::default() };
        self.track_ids(DEFAULT_PROFILE, &query).await.unwrap()
    }

    async fn search(&self, text: &str) -> Vec<TrackId> {
        let query = TrackQuery { search: text.into(), ..Default::default() };
        self.track_ids(DEFAULT_PROFILE, &query).await.unwrap()
    }
}

/// An absolute path on any system. Nothing is ever written there.
fn place(path: &str) -> PathBuf {
    std::env::temp_dir().join(path.split('/').collect::<PathBuf>())
}

/// Files with the same `audio` hold the same samples. The title is the file's name.
fn file(path: &str, audio: u128) -> ScannedFile {
    let path = place(path);
    let title = path.file_stem().unwrap().to_string_lossy().into_owned();
    let tags = Tags { title, ..Default::default() };
    let tracks = vec![ScannedTrack { duration_s: Some(180.0), tags, ..Default::default() }];
    let stamp = Stamp { size: 1000, modified_ns: 1, sidecars: 0 };
    ScannedFile { path, hash: audio, coarse_hash: None, stamp, format: "FLAC".into(), tracks }
}

impl ScannedFile {
    fn tagged(mut self, change: impl FnOnce(&mut Tags)) -> Self {
        change(&mut self.tracks[0].tags);
        self
    }

    fn titled(self, title: &str) -> Self {
        self.tagged(|tags| tags.title = title.into())
    }

    fn by(self, artist: &str) -> Self {
        self.tagged(|tags| tags.artists.push(artist.into()))
    }

    fn on(self, album: &str) -> Self {
        self.tagged(|tags| tags.album = Some(album.into()))
    }

    fn genre(self, genre: &str) -> Self {
        self.tagged(|tags| tags.labels.entry(Facet::Genre).or_default().push(genre.into()))
    }

    fn singing(mut self, text: &str) -> Self {
        let lines = text.lines().map(|text| LyricLine { at_s: None, text: text.into() });
        self.tracks[0].lyrics = Some(Lyrics { lines: lines.collect() });
        self
    }
}

fn encoders() -> Encoders {
    let named = |name: &str| EncoderId { name: name.into(), version: 1 };
    Encoders { acoustic: named("ears"), tag_names: vec!["jazz".into()], text: named("words") }
}

fn analysed(track: TrackId) -> Analysed {
    Analysed {
        track,
        descriptors: Some(Descriptors {
            bpm: Some(Bpm(120.0)),
            key: "A minor".parse().ok(),
            energy: 0.5,
        }),
        embedding: Embedding { vector: vec![0.6, 0.8], tags: vec![0.25] },
        duration_s: Some(181.5),
        print: None,
    }
}

impl Library {
    async fn signals(&self, profile: segue_domain::ProfileId) -> Result<Vec<segue_domain::Signal>> {
        let mut log = SignalLog::default();
        self.catch_up(profile, &mut log).await.map(|()| log.signals)
    }
}
