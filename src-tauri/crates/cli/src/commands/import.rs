//! `segue import`, `segue analyse` and `segue problems`.

use std::path::PathBuf;

use clap::Args;
use segue_app::{AnalysisReport, Error, Ran, Result, ScanReport, Segue};
use serde_json::json;

use super::playlist;
use crate::{
    output::{Report, printable, table},
    progress,
};

#[derive(Args)]
pub struct Import {
    /// Folders, audio files or M3U playlists
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Only catalogue; `segue analyse` or the window listens later
    #[arg(long)]
    no_analyse: bool,
}

impl Import {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        let mut report = progress::following(segue, segue.import(&self.paths)).await?;
        if !self.no_analyse {
            let heard = analyse(segue, false).await.map_err(|error| {
                let message = format!("the tracks were added, but not analysed: {error}");
                Error { message, ..error }
            })?;
            report.scan.skipped.extend(heard.failed);
        }
        Ok(Report::new(report, |report| {
            let playlists = report.playlists.iter().map(playlist::summary);
            [summary(&report.scan)].into_iter().chain(playlists).collect::<Vec<_>>().join("\n")
        }))
    }
}

#[derive(Args)]
pub struct Analyse {
    /// Also try the tracks that failed before
    #[arg(long)]
    retry: bool,
    /// Also wait for the slow second pass, which hears the language that songs are sung in
    #[arg(long)]
    deep: bool,
}

impl Analyse {
    pub async fn run(self, segue: &Segue) -> Result<Report> {
        if self.retry {
            segue.retry_analysis().await?;
        }
        segue.check_folders().await?;
        Ok(Report::new(analyse(segue, self.deep).await?, |report| {
            let failed = report.failed.iter();
            let heading = format!("{} analysed, {} failed", report.analysed, failed.len());
            let languages = report.languages.map(|count| format!(", {count} languages heard"));
            let heading = heading + &languages.unwrap_or_default();
            failed.fold(heading, |text, file| {
                text + "\n  " + &printable(&format!("{}: {}", file.path.display(), file.reason))
            })
        }))
    }
}

async fn analyse(segue: &Segue, is_deep: bool) -> Result<AnalysisReport> {
    let report = match is_deep {
        true => progress::following(segue, segue.analyse_deeply()).await?,
        false => progress::following(segue, segue.analyse()).await?,
    };
    if let Some(notice) = report.ran.as_ref().and_then(Ran::notice) {
        eprintln!("note: {}", printable(&notice));
    }
    Ok(report)
}

pub fn summary(scan: &ScanReport) -> String {
    let ScanReport { added, updated, moved, unchanged, missing, skipped, offline } = scan;
    let mut lines = vec![format!(
        "{added} added, {updated} updated, {moved} moved, {unchanged} unchanged, {missing} missing, {} skipped",
        skipped.len()
    )];
    lines.extend(skipped.iter().map(|file| format!("  {}: {}", file.path.display(), file.reason)));
    lines.extend(offline.iter().map(|folder| {
        format!("{folder} is offline: missing, empty or not answering. Its tracks are kept.")
    }));
    lines.iter().map(|line| printable(line) + "\n").collect()
}

pub async fn problems(segue: &Segue) -> Result<Report> {
    let problems = segue.problems().await?;
    Ok(Report::new(json!({ "problems": problems }), |_| {
        if problems.is_empty() {
            return "Every file could be read.".into();
        }
        let rows = problems.into_iter().map(|one| [one.path.display().to_string(), one.detail]);
        table(["File", "Problem"], rows)
    }))
}
