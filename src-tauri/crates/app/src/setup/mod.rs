//! Puts the runtime and the models in place. A part is made aside and then renamed, so it is whole
//! or absent.

mod doctor;
mod making;
mod python;
mod storage;

use std::{fs, path::Path};

use segue_analysis::{ModelError, Models, Part};
use serde::Serialize;
use specta::Type;

pub(crate) use self::doctor::FINDINGS;
pub use self::doctor::{Check, Checked};
use self::making::Workshop;
pub use self::storage::check_unopened;
use crate::{Error, ErrorCode, Result, Segue};

/// What set-up is doing now.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct SetupProgress {
    pub part: String,
    pub step: SetupStep,
    /// Of a download, from 0 to 1.
    pub share: Option<f32>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum SetupStep {
    Waiting,
    Fetching,
    Converting,
}

#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct SetupReport {
    pub folder: String,
    pub installed: Vec<String>,
    pub present: Vec<String>,
}

/// The parts that are fetched only on request.
#[derive(Debug, Default, Clone, Copy)]
pub struct Extras {
    pub clap: bool,
    pub cuda: bool,
}

/// Makes whichever parts are missing or damaged. With `from`, a folder of published files or
/// another models folder, it uses no network.
pub async fn set_up(
    from: Option<&Path>,
    extras: Extras,
    progress: impl Fn(SetupProgress) + Send + Sync,
) -> Result<SetupReport> {
    let mut parts = Part::required()?;
    parts.extend(extras.clap.then(Part::clap));
    parts.extend(extras.cuda.then(Part::cuda).transpose()?);
    let report = make_parts(parts, from, &progress).await?;
    // The reader keeps vectors of its own beside the models, and this also shows that they load.
    tokio::task::spawn_blocking(move || segue_agent::Reader::new(&Models::locate()).warm_up())
        .await??;
    Ok(report)
}

pub(crate) async fn make_parts(
    parts: Vec<Part>,
    from: Option<&Path>,
    progress: &(dyn Fn(SetupProgress) + Sync),
) -> Result<SetupReport> {
    if let Some(from) = from {
        fs::read_dir(from).map_err(Error::at(from))?;
    }
    let models = Models::locate();
    let folder = models.folder().display().to_string();
    let mut report = SetupReport { folder, installed: Vec::new(), present: Vec::new() };
    let mut workshop = None;
    for part in parts {
        if workshop.is_none() && !is_sound(&models, &part).await? {
            progress(SetupProgress {
                part: part.name.clone(),
                step: SetupStep::Waiting,
                share: None,
            });
            workshop = Some(Workshop::open(models.folder(), from).await?);
        }
        match &mut workshop {
            // Another process may have made it while this one waited for the workshop.
            Some(workshop) if !is_sound(&models, &part).await? => {
                let tell =
                    |step, share| progress(SetupProgress { part: part.name.clone(), step, share });
                workshop.make(&part, &tell).await?;
                report.installed.push(part.name);
            }
            _ => report.present.push(part.name),
        }
    }
    workshop.map(Workshop::tidy).transpose()?;
    Ok(report)
}

async fn is_sound(models: &Models, part: &Part) -> Result<bool> {
    let (Ok(folder), part) = (models.find(part), part.clone()) else { return Ok(false) };
    Ok(tokio::task::spawn_blocking(move || making::is_intact(&folder, &part)).await?)
}

impl Segue {
    pub fn has_models(&self) -> bool {
        self.models().is_ready()
    }

    pub(crate) fn models(&self) -> &Models {
        &self.0.models
    }
}

impl From<ModelError> for Error {
    fn from(error: ModelError) -> Self {
        Self::new(ErrorCode::NeedsSetup, error)
    }
}

fn cannot_set_up(what: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorCode::NeedsSetup, format!("cannot set up {what}: {cause}"))
}
