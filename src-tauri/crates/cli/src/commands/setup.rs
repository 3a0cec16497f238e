//! `segue setup` and `segue doctor`.

use std::path::{Path, PathBuf};

use clap::Args;
use segue_app::{Check, Error, Extras, Result, Segue};
use segue_domain::Locale;
use serde_json::json;

use crate::{
    output::{Report, table, word},
    progress::fetching,
};

#[derive(Args)]
pub struct Setup {
    /// Use no network: take everything from a models folder, or a folder of the published files
    #[arg(long, value_name = "FOLDER")]
    from: Option<PathBuf>,
    /// Also fetch CLAP, for `segue encoder clap`
    #[arg(long)]
    clap: bool,
    /// Also fetch the GPU runtime, with NVIDIA's libraries
    #[arg(long)]
    cuda: bool,
    /// Also fetch Neo4j through Maven, for `graph.mode = managed`
    #[arg(long, conflicts_with = "from")]
    neo4j: bool,
}

impl Setup {
    pub async fn run(self) -> Result<Report> {
        let extras = Extras { clap: self.clap, cuda: self.cuda };
        let report = fetching(|show| segue_app::set_up(self.from.as_deref(), extras, show)).await?;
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
    segue.doctor(Locale::En).await.map(report)
}

/// The doctor's report on a data folder whose library did not open.
pub async fn doctor_unopened(data_dir: &Path, failure: &Error) -> Report {
    report(segue_app::check_unopened(data_dir, failure, Locale::En).await)
}

fn report(checks: Vec<Check>) -> Report {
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
    Report::new(value, |_| table(["Part", "State", "Detail"], rows)).succeeding(ok)
}
