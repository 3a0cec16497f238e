//! A library of any size with no files behind it: invented names, lyrics, vectors and history.
//! It measures speed and memory, and says nothing about the quality of answers.

mod names;
mod sounds;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use segue_domain::{Facet, Signal, SignalKind, Timestamp, TrackId};
use segue_library::{DEFAULT_PROFILE, FileChange, Library, ScannedFile, ScannedTrack, Stamp, Tags};

use names::Names;
pub use sounds::Sounds;
use sounds::Style;

const TRACKS_AN_ALBUM: usize = 10;
const ALBUMS_AN_ARTIST: usize = 2;
const BATCH: usize = 1000;

#[derive(clap::Args)]
pub struct Synthesise {
    data_dir: PathBuf,
    #[arg(long, default_value_t = 100_000)]
    tracks: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

impl Synthesise {
    pub async fn run(self) -> Result<()> {
        build(&self.data_dir, self.tracks, self.seed).await?.close().await;
        Ok(())
    }
}

/// Every track is analysed. A third are in Chinese, a fifth have lyrics, and one in ten was played.
pub async fn build(data_dir: &Path, tracks: usize, seed: u64) -> Result<Library> {
    let library = Library::open(data_dir).await?;
    ensure!(library.counts().await?.tracks == 0, "{} already has a library", data_dir.display());
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let (names, sounds) = (Names::new(&mut random), Sounds::new(&mut random));
    let music = library.dir().join("music");
    for start in (0..tracks).step_by(BATCH) {
        let mut made = Vec::new();
        while made.len() < BATCH {
            let style = sounds.style(&mut random);
            let files =
                artist(&names, style, &music.join((start + made.len()).to_string()), &mut random);
            made.extend(
                files.into_iter().map(|file| (FileChange::Read { known: None, file }, style)),
            );
        }
        made.truncate(tracks - start);
        let (files, styles): (Vec<_>, Vec<_>) = made.into_iter().unzip();
        let ids = library.apply(files).await?.concat();
        let heard =
            ids.iter().zip(styles).map(|(&id, style)| style.hear(id, &mut random)).collect();
        library.store_analysis(&sounds.encoders.acoustic, heard, |_, _| false).await?;
        let unread =
            library.lyrics_to_embed(&sounds.encoders.text, Some(TrackId(ids[0].0 - 1)), u32::MAX);
        let meanings = unread.await?.into_iter().map(|(id, _)| (id, sounds::meaning(&mut random)));
        library.store_lyrics_vectors(&sounds.encoders.text, &meanings.collect::<Vec<_>>()).await?;
        library.record(DEFAULT_PROFILE, &history(&ids, &mut random)).await?;
    }
    Ok(library)
}

fn artist(
    names: &Names,
    style: &Style,
    folder: &Path,
    random: &mut ChaCha8Rng,
) -> Vec<ScannedFile> {
    let chinese = random.random_ratio(1, 3);
    let artist = names.phrase(chinese, 2..=3, random);
    let mut files = Vec::new();
    for _ in 0..ALBUMS_AN_ARTIST {
        let (album, year) = (names.phrase(chinese, 1..=4, random), random.random_range(1960..2026));
        for number in 1..=TRACKS_AN_ALBUM {
            let title = names.phrase(chinese, 1..=5, random);
            let path = folder.join(&album).join(format!("{number:02} {title}.flac"));
            let tags = Tags {
                title,
                artists: vec![artist.clone()],
                album: Some(album.clone()),
                track_no: Some(number as u16),
                year: Some(year),
                labels: [(Facet::Genre, vec![style.genre.to_owned()])].into(),
                ..Tags::default()
            };
            let track = ScannedTrack {
                duration_s: Some(random.random_range(120.0..360.0)),
                lyrics: random.random_ratio(1, 5).then(|| names.lyrics(chinese, random)),
                tags,
                ..ScannedTrack::default()
            };
            let (hash, stamp, format) = (random.random(), Stamp::default(), "FLAC".into());
            files.push(ScannedFile {
                path,
                hash,
                coarse_hash: None,
                stamp,
                format,
                tracks: vec![track],
            });
        }
    }
    files
}

/// Over the past year.
fn history(tracks: &[TrackId], random: &mut ChaCha8Rng) -> Vec<Signal> {
    let now = Timestamp::from(std::time::SystemTime::now());
    let shares = [
        (SignalKind::Play, 10),
        (SignalKind::Like, 50),
        (SignalKind::Skip, 50),
        (SignalKind::Dislike, 500),
    ];
    let mut signals = Vec::new();
    for (&track, (kind, one_in)) in
        tracks.iter().flat_map(|track| shares.map(|share| (track, share)))
    {
        if random.random_ratio(1, one_in) {
            let at = Timestamp(now.0 - random.random_range(0..365 * Timestamp::MS_PER_DAY));
            signals.push(Signal { track, kind, at });
        }
    }
    signals
}
