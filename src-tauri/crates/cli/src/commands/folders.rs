//! `segue folders`.

use std::path::PathBuf;

use clap::Subcommand;
use segue_app::{Folder, Result, Segue};
use serde_json::json;

use super::import::summary;
use crate::{
    output::{Report, table},
    progress::following,
};

#[derive(Subcommand)]
pub enum Folders {
    /// Show each folder, and whether it is online
    List,
    /// Scan every folder again
    Rescan,
    /// Take a folder's tracks out of the library; the files stay on disk
    Remove { folder: PathBuf },
    /// Point a folder at the place that it has moved to
    Relocate { folder: PathBuf, to: PathBuf },
    /// Choose how to read a folder's old tags, cue sheets, lyrics and playlists
    Encoding {
        folder: PathBuf,
        /// Such as gbk, big5, shift_jis, euc-kr or windows-1251; `auto` detects it
        encoding: String,
    },
}

impl Folders {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let scan = match self {
            Self::List => return list(segue).await,
            Self::Remove { folder } => {
                segue.remove_folder(segue.folder_at(&folder).await?).await?;
                return list(segue).await;
            }
            Self::Rescan => following(segue, segue.rescan()).await?,
            Self::Relocate { folder, to } => {
                following(segue, segue.relocate_folder(segue.folder_at(&folder).await?, &to))
                    .await?
            }
            Self::Encoding { folder, encoding } => {
                let encoding = Some(encoding.as_str()).filter(|&name| name != "auto");
                following(segue, segue.set_folder_encoding(&folder, encoding)).await?
            }
        };
        Ok(Report::new(scan, summary))
    }
}

async fn list(segue: &Segue) -> Result<Report> {
    let folders = segue.folders().await?;
    Ok(Report::new(json!({ "folders": folders }), move |_| {
        table(["Folder", "Tracks", "State", "Encoding"], folders.iter().flat_map(rows))
    }))
}

/// The folder, then each one inside it that has an encoding of its own.
fn rows(folder: &Folder) -> Vec<[String; 4]> {
    let (own, inner): (Vec<_>, Vec<_>) =
        folder.encodings.iter().partition(|chosen| chosen.folder == folder.path);
    let first = [
        folder.path.display().to_string(),
        folder.tracks.to_string(),
        if folder.online { "online" } else { "offline" }.into(),
        own.first().map_or("auto", |chosen| &chosen.encoding).into(),
    ];
    let inner = inner.into_iter().map(|chosen| {
        let path = format!("  {}", chosen.folder.display());
        [path, String::new(), String::new(), chosen.encoding.clone()]
    });
    [first].into_iter().chain(inner).collect()
}
