//! A warm request, from its words to its stored answer, beside a bare scan of the same vectors.

use std::{hint::black_box, path::PathBuf, process::Command, time::Instant};

use anyhow::{Result, ensure};
use segue_analysis::Models;
use segue_app::{Asking, Segue};
use segue_domain::dot;
use segue_library::Library;

use crate::{
    journeys,
    measures::{peak_memory_mb, percentile, timed},
    synthetic,
};

const ROUNDS: usize = 8;
/// `{artist}` and `{title}` are a track's of the library.
const REQUESTS: [&str; 16] = [
    "calm piano",
    "heavy guitars, fast",
    "来点电子舞曲",
    "I failed the exam and feel awful",
    "刚下过雨的夜晚",
    "jazz or soul from the 90s, no vocals",
    "something for a run, over 120 bpm, no rap",
    "songs by {artist}",
    "something like {title} by {artist} but sadder",
    "play {title}",
    "songs by Nobody Knownhere, something upbeat",
    "songs about leaving home",
    "my favourites",
    "a playlist for studying that I have not played lately",
    "中文歌，不要太吵",
    "play something",
];

#[derive(clap::Args)]
pub struct Speed {
    #[arg(long, default_value_t = 100_000)]
    tracks: usize,
    /// Measure this library, and add conversations and journeys to it
    #[arg(long)]
    data_dir: Option<PathBuf>,
}

impl Speed {
    pub async fn run(self) -> Result<()> {
        let Some(data_dir) = self.data_dir else {
            let folder = tempfile::tempdir()?;
            synthetic::build(folder.path(), self.tracks, 1).await?.close().await;
            // A process of its own, so that its memory is the core's alone.
            let status = Command::new(std::env::current_exe()?)
                .args(["ask", "--data-dir"])
                .arg(folder.path())
                .status()?;
            ensure!(status.success(), "the measurement failed");
            return Ok(());
        };
        let segue = Segue::open(&data_dir, None).await?;
        let (_, warm_up) = timed(segue.warm_up()).await?;
        println!(
            "{} tracks; warming up takes {:.1} s",
            segue.counts().await?.tracks,
            warm_up / 1000.0
        );
        report("ask", &asks(&segue).await?);
        let mut times = Vec::new();
        for (seed, (text, _)) in journeys::stories().enumerate() {
            times.push(
                timed(segue.make_journey(&journeys::story(text, 120.0, seed as u32))).await?.1,
            );
        }
        report("two-hour journey", &times);
        println!("peak memory: {:.0} MB", peak_memory_mb().unwrap_or(f64::NAN));
        report("bare scan", &bare_scans(&Library::open(&data_dir).await?).await?);
        Ok(())
    }
}

pub fn report(name: &str, times: &[f64]) {
    let [p50, p95, most] = [0.5, 0.95, 1.0].map(|share| percentile(times, share));
    println!("{name}: p50 {p50:.0} ms, p95 {p95:.0} ms, slowest {most:.0} ms, of {}", times.len());
}

async fn asks(segue: &Segue) -> Result<Vec<f64>> {
    let mut times = Vec::new();
    for text in requests(segue).await? {
        times.push(timed(segue.ask(&text, Asking::default(), &|_| {})).await?.1);
    }
    Ok(times)
}

pub async fn requests(segue: &Segue) -> Result<Vec<String>> {
    let (count, mut texts) = (segue.counts().await?.tracks as usize, Vec::new());
    for round in 0..ROUNDS {
        let track = segue.track(segue_domain::TrackId((1 + round * count / ROUNDS) as u32)).await?;
        texts.extend(REQUESTS.map(|request| {
            request.replace("{artist}", &track.artists.concat()).replace("{title}", &track.title)
        }));
    }
    Ok(texts)
}

/// One thread takes the product of one vector with every track's, as 32-bit floats.
async fn bare_scans(library: &Library) -> Result<Vec<f64>> {
    let facts = library.facts_page(&Models::locate().encoders(), None, u32::MAX).await?;
    let vectors: Vec<_> =
        facts.into_iter().filter_map(|facts| Some(facts.embedding?.vector)).collect();
    let (all, width) = (vectors.concat(), vectors[0].len());
    let scan = |query: &Vec<f32>| {
        let start = Instant::now();
        black_box(all.chunks(width).map(|vector| dot(vector, query)).fold(f32::MIN, f32::max));
        start.elapsed().as_secs_f64() * 1000.0
    };
    Ok(vectors.iter().take(40).map(scan).collect())
}
