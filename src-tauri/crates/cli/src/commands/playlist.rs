//! `segue playlist`.

use std::path::PathBuf;

use clap::Subcommand;
use segue_app::{Error, ErrorCode, PlaylistImport, Result, Segue};
use serde_json::json;

use crate::output::{Report, printable, table};

#[derive(Subcommand)]
pub enum Playlist {
    /// Show the collections
    List,
    /// Make a collection of the library's tracks that an M3U or M3U8 file names
    Import {
        file: PathBuf,
        /// Overrule the detected encoding, with one such as gbk or windows-1251
        #[arg(long)]
        encoding: Option<String>,
    },
    /// Write a collection as an M3U8 file
    Export {
        /// Its name or id
        collection: String,
        file: PathBuf,
    },
}

impl Playlist {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        match self {
            Self::List => {
                let all = segue.collections().await?;
                let value = json!({ "playlists": all });
                let rows = all
                    .into_iter()
                    .map(|one| [one.id.to_string(), one.name, one.tracks.to_string()]);
                Ok(Report::new(value, |_| table(["Id", "Name", "Tracks"], rows)))
            }
            Self::Import { file, encoding } => {
                Ok(Report::new(segue.import_playlist(&file, encoding.as_deref()).await?, summary))
            }
            Self::Export { collection, file } => export(segue, &collection, file).await,
        }
    }
}

async fn export(segue: &Segue, named: &str, file: PathBuf) -> Result<Report> {
    let all = segue.collections().await?;
    let by_name = all.iter().rfind(|one| one.name == named);
    let found = by_name.or_else(|| all.iter().find(|one| one.id.to_string() == named));
    let found = found.ok_or_else(|| {
        let message =
            format!("there is no collection \"{named}\"; `segue playlist list` names them");
        Error::new(ErrorCode::NotFound, message)
    })?;
    segue.export_collection(found.id, &file).await?;
    let value = json!({ "name": found.name, "path": file.to_string_lossy() });
    Ok(Report::new(value, move |_| format!("Wrote {}", file.display())))
}

pub fn summary(list: &PlaylistImport) -> String {
    let (found, lost) = (list.tracks.len(), list.unresolved.len());
    let heading = format!("{}: {found} tracks, {lost} not in the library", printable(&list.name));
    list.unresolved.iter().fold(heading, |text, line| text + "\n  " + line)
}
