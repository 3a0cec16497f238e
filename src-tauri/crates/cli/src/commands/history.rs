//! `segue history`.

use std::path::PathBuf;

use clap::Subcommand;
use segue_app::{HistoryImport, Result, Segue};
use serde_json::json;

use crate::output::{Report, printable};

#[derive(Subcommand)]
pub enum History {
    /// Take ratings and play counts from an iTunes library XML or a CSV file
    Import {
        file: PathBuf,
        /// Overrule the detected encoding, with one such as gbk or windows-1251
        #[arg(long)]
        encoding: Option<String>,
    },
    /// Write ratings and play counts as CSV
    Export { file: PathBuf },
}

impl History {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        match self {
            Self::Import { file, encoding } => {
                Ok(Report::new(segue.import_history(&file, encoding.as_deref()).await?, summary))
            }
            Self::Export { file } => {
                let tracks = segue.export_history(&file).await?;
                let value = json!({ "tracks": tracks, "path": file.to_string_lossy() });
                Ok(Report::new(value, move |_| {
                    format!("Wrote {tracks} tracks to {}", file.display())
                }))
            }
        }
    }
}

fn summary(HistoryImport { tracks, rated, plays, unresolved, notices }: &HistoryImport) -> String {
    let lost = unresolved.len();
    let heading =
        format!("{tracks} tracks, {rated} rated, {plays} plays; {lost} not in the library");
    unresolved.iter().chain(notices).fold(heading, |text, line| text + "\n  " + &printable(line))
}
