//! `segue setup` and `segue doctor`.

use std::{path::PathBuf, sync::Mutex};

use clap::Args;
use indicatif::ProgressBar;
use segue_app::{Check, Result, Segue, SetupProgress, SetupStep};
use serde_json::json;

use crate::output::{Report, table, word};

#[derive(Args)]
pub struct Setup {
    /// Use no network: take everything from a models folder, or a folder of the published files
    #[arg(long, value_name = "FOLDER")]
    from: Option<PathBuf>,
    /// Also fetch Neo4j through Maven, for `graph.mode = managed`
    #[arg(long, conflicts_with = "from")]
    neo4j: bool,
}

impl Setup {
    pub async fn run(self) -> Result<Report> {
        let (bar, told) = (ProgressBar::new(100), Mutex::new(None));
        let show = |SetupProgress { part, step, share }| {
            let line = match step {
                SetupStep::Waiting => "Preparing the models folder".to_owned(),
                SetupStep::Fetching => format!("Fetching {part}"),
                SetupStep::Converting => format!("Converting {part}"),
            };
            if told.lock().is_ok_and(|mut told| told.replace(line.clone()).as_ref() != Some(&line))
            {
                bar.suspend(|| eprintln!("{line}"));
            }
            bar.set_position((100.0 * share.unwrap_or(1.0)) as u64);
        };
        let report = segue_app::set_up(self.from.as_deref(), show).await;
        bar.finish_and_clear();
        let report = report?;
        let mut said = format!("The models are ready in {}", report.folder);
        let mut value = json!(report);
        if self.neo4j {
            let folder = segue_app::set_up_neo4j().await?;
            said += &format!("\nNeo4j is ready in {folder}");
            value["neo4j"] = folder.into();
        }
        Ok(Report::new(value, |_| said))
    }
}

pub async fn doctor(segue: &Segue) -> Result<Report> {
    let checks = segue.doctor().await?;
    let ok = checks.iter().all(|check| check.ok || !check.required);
    let value = json!({ "ok": ok, "checks": checks });
    let rows = checks.into_iter().map(|Check { part, ok, required, detail, .. }| {
        let state = if ok {
            "ok"
        } else if required {
            "FAILED"
        } else {
            "look"
        };
        [word(part), state.into(), detail]
    });
    Ok(Report::new(value, |_| table(["Part", "State", "Detail"], rows)).succeeding(ok))
}
