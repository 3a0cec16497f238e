//! Search as you type: each keystroke finds and orders every match, and reads a screen of rows.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use rand::{SeedableRng, seq::IndexedRandom};
use rand_chacha::ChaCha8Rng;
use segue_domain::{TrackId, fold};
use segue_library::{DEFAULT_PROFILE, Library, Sort, SortKey, TrackQuery};

use crate::{
    measures::{peak_memory_mb, percentile, timed},
    synthetic,
};

const SCREEN: usize = 40;
const TRACKS_LOOKED_FOR: usize = 100;
const MOST_KEYSTROKES: usize = 16;

#[derive(clap::Args)]
pub struct Search {
    /// The sizes of the synthetic libraries
    #[arg(long, value_delimiter = ',', default_value = "10000,100000")]
    tracks: Vec<usize>,
    /// Measure this library instead
    #[arg(long)]
    data_dir: Option<PathBuf>,
}

impl Search {
    pub async fn run(self) -> Result<()> {
        if let Some(data_dir) = self.data_dir {
            return measure(&data_dir).await;
        }
        for tracks in self.tracks {
            let folder = tempfile::tempdir()?;
            synthetic::build(folder.path(), tracks, 1).await?.close().await;
            // A process of its own, so that its memory is the search's alone.
            let mut child = Command::new(std::env::current_exe()?);
            let status = child.args(["search", "--data-dir"]).arg(folder.path()).status()?;
            ensure!(status.success(), "the search of {tracks} tracks failed");
        }
        Ok(())
    }
}

async fn measure(data_dir: &Path) -> Result<()> {
    let library = Library::open(data_dir).await?;
    let (all, first_ms) = timed(show(&library, "", None)).await?;
    println!("\n{} tracks\n", all.len());

    let mut keystrokes: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for &track in all.choose_multiple(&mut ChaCha8Rng::seed_from_u64(1), TRACKS_LOOKED_FOR) {
        for (kind, text) in ways_to_find(&library, track).await? {
            let mut found = Vec::new();
            for (at, key) in text.char_indices().take(MOST_KEYSTROKES) {
                let (ids, ms) = timed(show(&library, &text[..at + key.len_utf8()], None)).await?;
                keystrokes.entry(kind).or_default().push(ms);
                found = ids;
            }
            // A lyric's last word is a prefix only from its third letter, so finish the line.
            if !found.contains(&track) {
                found = show(&library, &text, None).await?;
            }
            ensure!(found.contains(&track), "\"{text}\" did not find track {track}");
        }
    }
    let every: Vec<_> = keystrokes.values().flatten().copied().collect();
    println!("| Typing | Keystrokes | p50, ms | p95, ms | Slowest, ms |\n|---|--:|--:|--:|--:|");
    for (kind, ms) in keystrokes.into_iter().chain([("all", every)]) {
        let [p50, p95, slowest] = [0.5, 0.95, 1.0].map(|share| percentile(&ms, share));
        println!("| {kind} | {} | {p50:.1} | {p95:.1} | {slowest:.1} |", ms.len());
    }
    if let Some(peak) = peak_memory_mb() {
        println!("\nPeak memory: {peak:.0} MB");
    }
    browse(&library, first_ms).await
}

async fn browse(library: &Library, first_ms: f64) -> Result<()> {
    let by_title = Some(Sort { by: SortKey::Title, descending: false });
    let now = std::time::SystemTime::now().into();
    println!("\n| View | ms |\n|---|--:|");
    for (view, ms) in [
        ("Tracks, after a start", first_ms),
        ("Tracks, sorted anew", timed(show(library, "", by_title)).await?.1),
        ("Albums", timed(library.albums(None)).await?.1),
        ("Artists", timed(library.artists()).await?.1),
        ("Home", timed(library.home(DEFAULT_PROFILE, now)).await?.1),
        ("Counts", timed(library.counts()).await?.1),
    ] {
        println!("| {view} | {ms:.0} |");
    }
    Ok(())
}

/// What the Tracks view asks for.
async fn show(library: &Library, typed: &str, sort: Option<Sort>) -> Result<Vec<TrackId>> {
    let query = TrackQuery { search: typed.into(), sort, ..TrackQuery::default() };
    let ids = library.track_ids(DEFAULT_PROFILE, &query).await?;
    library.tracks(DEFAULT_PROFILE, &ids[..ids.len().min(SCREEN)]).await?;
    Ok(ids)
}

async fn ways_to_find(library: &Library, id: TrackId) -> Result<Vec<(&'static str, String)>> {
    let track = library.track(DEFAULT_PROFILE, id).await?;
    let line = library.lyrics(id).await?.and_then(|mut lyrics| lyrics.lines.pop());
    let chinese = track.title.chars().all(fold::is_han);
    let ways = [
        ("pinyin", chinese.then(|| fold::pinyin(&fold::words(&track.title)).concat())),
        ("title", Some(track.title)),
        ("artist", track.credit),
        ("album", track.album),
        ("lyrics", line.map(|line| line.text)),
    ];
    let typed =
        |(kind, text): (_, Option<String>)| Some((kind, text.filter(|text| !text.is_empty())?));
    Ok(ways.into_iter().filter_map(typed).collect())
}
