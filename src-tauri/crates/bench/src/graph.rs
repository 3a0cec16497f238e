//! The embedded graph beside a managed Neo4j: a first sync, requests, and how far answers agree.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use segue_app::{Asking, Segue};
use segue_domain::TrackId;

use crate::{
    emotify,
    measures::{mean, timed},
    speed, synthetic,
};

#[derive(clap::Args)]
pub struct Graphs {
    #[arg(long, value_delimiter = ',', default_value = "10000,100000")]
    tracks: Vec<usize>,
    /// Measure on this folder of music instead
    #[arg(long)]
    music: Option<PathBuf>,
}

impl Graphs {
    pub async fn run(self) -> Result<()> {
        if let Some(music) = &self.music {
            let (segue, _folder) = emotify::analysed(music, None).await?;
            return closing(segue).await;
        }
        for tracks in self.tracks {
            let folder = tempfile::tempdir()?;
            synthetic::build(folder.path(), tracks, 1).await?.close().await;
            closing(Segue::open(folder.path(), None).await?).await?;
        }
        Ok(())
    }
}

/// Stops the server whatever happens.
async fn closing(segue: Segue) -> Result<()> {
    let outcome = compare(&segue).await;
    segue.close().await;
    outcome
}

async fn compare(segue: &Segue) -> Result<()> {
    let (tracks, requests) = (segue.counts().await?.tracks, speed::requests(segue).await?);
    println!("{tracks} tracks");
    segue.warm_up().await?;
    let embedded = answers(segue, &requests, "embedded").await?;
    segue.set_setting("graph.mode", "managed").await?;
    let seconds = timed(segue.sync_graph()).await?.1 / 1000.0;
    let rate = f64::from(tracks) / seconds;
    println!("first sync, with the server's start: {seconds:.0} s, {rate:.0} tracks/s");
    answers(segue, &requests, "neo4j").await?;
    let neo4j = answers(segue, &requests, "neo4j").await?;
    let shares =
        embedded.iter().zip(&neo4j).filter(|(a, b)| a.len() + b.len() > 0).map(|(a, b)| {
            a.iter().filter(|track| b.contains(track)).count() as f64 / a.len().max(b.len()) as f64
        });
    println!("top ten in common: {:.1}%", 100.0 * mean(shares));
    Ok(())
}

async fn answers(segue: &Segue, requests: &[String], backend: &str) -> Result<Vec<Vec<TrackId>>> {
    let (mut lists, mut times) = (Vec::new(), Vec::new());
    for (seed, text) in requests.iter().enumerate() {
        let asking = Asking { seed: Some(seed as u64), dry_run: true, ..Asking::default() };
        let (answer, time) = timed(segue.ask(text, asking, &|_| {})).await?;
        ensure!(answer.plan.graph.as_deref() == Some(backend), "{text}: {:?}", answer.notices);
        lists.push(answer.tracks.iter().take(10).map(|ranked| ranked.track.id).collect());
        times.push(time);
    }
    speed::report(backend, &times);
    Ok(lists)
}
