//! Emotify's clips (Aljanaki, Wiering and Veltkamp) as an untagged library, with its listeners' votes.

use std::{
    collections::{HashMap, HashSet},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use segue_app::{Asking, Segue};
use segue_domain::{Answer, Facet, TrackId};
use segue_library::Edit;
use tempfile::TempDir;

pub const GENRES: [&str; 4] = ["classical", "rock", "electronic", "pop"];

#[derive(clap::Args)]
pub struct Source {
    /// The folder with `clips` and `labels.csv`
    emotify: PathBuf,
    /// Keep the analysis in this data folder, for the next run
    #[arg(long)]
    cache: Option<PathBuf>,
}

pub struct Emotify {
    pub segue: Segue,
    /// Each clip's row of `labels.csv`.
    pub rows: HashMap<TrackId, HashMap<String, String>>,
    _folder: TempDir,
}

impl Source {
    pub async fn open(&self) -> Result<Emotify> {
        let (segue, _folder) = analysed(&self.emotify.join("clips"), self.cache.as_deref()).await?;
        let mut rows = HashMap::new();
        for row in csv::Reader::from_path(self.emotify.join("labels.csv"))?.deserialize() {
            let row: HashMap<String, String> = row?;
            let file = self
                .emotify
                .join("clips")
                .join(row.get("file").context("labels.csv has no file column")?);
            rows.insert(segue.track_named(file.as_os_str()).await?, row);
        }
        Ok(Emotify { segue, rows, _folder })
    }
}

/// A library of `music` that a benchmark may change freely.
pub async fn analysed(music: &Path, cache: Option<&Path>) -> Result<(Segue, TempDir)> {
    let folder = tempfile::tempdir()?;
    let (copy, data) = (folder.path().join("copy"), folder.path().join("data"));
    let heard = Segue::open(cache.unwrap_or(&folder.path().join("first")), None).await?;
    heard.import(&[music.to_owned()]).await?;
    heard.analyse().await?;
    Segue::backup(heard.data_dir(), &copy).await?;
    heard.close().await;
    Segue::open(&data, None).await?.close().await;
    Segue::restore(&data, &copy).await?;
    Ok((Segue::open(&data, None).await?, folder))
}

impl Emotify {
    /// Gives every clip its artist and its album.
    pub async fn name_clips(&self) -> Result<()> {
        for (clip, row) in &self.rows {
            let artists = Some(vec![row["artist"].clone()]);
            let edit = Edit { artists, album: Some(row["album"].clone()), ..Edit::default() };
            self.segue.edit_tracks(&[*clip], &edit).await?;
        }
        Ok(())
    }

    /// Tags the clips whose ids are multiples of `nth` with their genres, and has Segue learn from them.
    pub async fn tag_one_in(&self, nth: u32) -> Result<()> {
        for (clip, row) in self.rows.iter().filter(|(clip, _)| clip.0.is_multiple_of(nth)) {
            let labels = [(Facet::Genre, vec![row["genre"].clone()])].into();
            self.segue.edit_tracks(&[*clip], &Edit { labels, ..Edit::default() }).await?;
        }
        self.segue.analyse().await?;
        Ok(())
    }

    /// A genre's clips, or the top quarter by votes for an emotion.
    pub fn relevant(&self, label: &str) -> HashSet<TrackId> {
        let votes = self
            .rows
            .iter()
            .filter_map(|(&id, row)| Some((row.get(label)?.parse::<f64>().ok()?, id)));
        let mut votes: Vec<_> = votes.collect();
        votes.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        let of_genre = self.rows.iter().filter(|(_, row)| row["genre"] == label).map(|(&id, _)| id);
        votes.iter().take(votes.len() / 4).map(|&(_, id)| id).chain(of_genre).collect()
    }
}

/// A dry run.
pub async fn answer(segue: &Segue, text: &str, limit: usize, seed: u64) -> Result<Answer> {
    let asking =
        Asking { limit: Some(limit), seed: Some(seed), dry_run: true, ..Asking::default() };
    Ok(segue.ask(text, asking, &|_| {}).await?)
}

pub async fn top(segue: &Segue, text: &str, limit: usize, seed: u64) -> Result<Vec<TrackId>> {
    Ok(answer(segue, text, limit, seed)
        .await?
        .tracks
        .iter()
        .map(|ranked| ranked.track.id)
        .collect())
}
