//! Fills a new data folder with tracks of given names. They have no audio.

use std::{fs, path::PathBuf};

use anyhow::Result;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use segue_domain::Facet;
use segue_library::{FileChange, Library, ScannedFile, ScannedTrack, Stamp, Tags};
use serde::Deserialize;

use crate::synthetic::Sounds;

#[derive(clap::Args)]
pub struct Stock {
    /// The data folder to make
    folder: PathBuf,
    /// A JSON list of {title, artists, album, track_no?, year?, genre?}
    tracks: PathBuf,
    /// Give the tracks synthetic sounds, as if they had been analysed
    #[arg(long)]
    heard: bool,
}

#[derive(Deserialize)]
struct Named {
    title: String,
    artists: Vec<String>,
    album: String,
    track_no: Option<u16>,
    year: Option<u16>,
    genre: Option<String>,
}

impl Stock {
    pub async fn run(self) -> Result<()> {
        let tracks: Vec<Named> = serde_json::from_slice(&fs::read(&self.tracks)?)?;
        let library = Library::open(&self.folder).await?;
        let files = tracks.into_iter().enumerate().map(|(at, named)| file(&library, at, named));
        let ids = library.apply(files.collect()).await?.concat();
        if self.heard {
            let mut random = ChaCha8Rng::seed_from_u64(1);
            let sounds = Sounds::new(&mut random);
            let heard = ids.iter().map(|&id| sounds.style(&mut random).hear(id, &mut random));
            let heard = heard.collect();
            library.store_analysis(&sounds.encoders.acoustic, heard, |_, _| false).await?;
        }
        Ok(())
    }
}

fn file(library: &Library, at: usize, named: Named) -> FileChange {
    // Albums are told apart by their folders.
    let folder = format!("{} {}", named.artists.join(" "), named.album).replace(['/', '\\'], " ");
    let tags = Tags {
        title: named.title,
        artists: named.artists,
        album: Some(named.album),
        year: named.year,
        track_no: named.track_no,
        labels: named.genre.map(|genre| (Facet::Genre, vec![genre])).into_iter().collect(),
        ..Tags::default()
    };
    let duration_s = Some(120.0 + (at * 37 % 300) as f64);
    let file = ScannedFile {
        path: library.dir().join(folder).join(format!("{at}.flac")),
        hash: at as _,
        coarse_hash: None,
        stamp: Stamp::default(),
        format: "FLAC".into(),
        tracks: vec![ScannedTrack { duration_s, tags, ..ScannedTrack::default() }],
    };
    FileChange::Read { known: None, file }
}
