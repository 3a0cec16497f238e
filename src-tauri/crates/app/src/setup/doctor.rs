//! Tries each thing that Segue depends on.

use std::sync::LazyLock;

use segue_analysis::{ModelError, Models, TextEncoder};
use segue_domain::{Locale, Phrasebook, phrasebook};
use serde::Serialize;
use specta::Type;

use super::storage;
use crate::{Result, Segue};

pub(crate) static FINDINGS: LazyLock<Phrasebook> = phrasebook!("health");

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Check {
    pub part: Checked,
    pub ok: bool,
    /// Segue cannot do its main job without it.
    pub required: bool,
    /// What was found, or what is wrong and its remedy.
    pub detail: String,
    /// Repairing the graph would put it right.
    pub repairable: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Checked {
    Library,
    Memory,
    Backups,
    Privacy,
    Runtime,
    SoundModel,
    TextModel,
    Processor,
    ExtraEncoder,
    Folders,
    Output,
    Ffmpeg,
    Vectors,
    Labels,
    Neo4j,
    Neo4jIndexes,
}

impl Check {
    pub(crate) fn new(part: Checked, required: bool, found: Result<String, String>) -> Self {
        let (ok, detail) = (found.is_ok(), found.unwrap_or_else(|fault| fault));
        Self { part, ok, required, detail, repairable: false }
    }

    pub(crate) fn repairable(part: Checked, found: Result<String, String>, locale: Locale) -> Self {
        let found =
            found.map_err(|fault| FINDINGS.say(locale, "repair", &[("fault", fault.into())]));
        Self { repairable: found.is_err(), ..Self::new(part, false, found) }
    }
}

impl Segue {
    pub async fn doctor(&self, locale: Locale) -> Result<Vec<Check>> {
        let storage = storage::check_rest(self.data_dir(), locale).await;
        // The other checks read the library.
        if let Some(fault) = storage::library_fault(self.data_dir(), locale).await {
            let library = Check::new(Checked::Library, true, Err(fault));
            return Ok([library].into_iter().chain(storage).collect());
        }
        let counts = self.counts().await?;
        let folder = self.data_dir().to_string_lossy();
        let fills = [
            ("folder", folder.into()),
            ("tracks", counts.tracks.into()),
            ("analysed", counts.analysed.into()),
        ];
        let library = FINDINGS.say(locale, "library", &fills);
        let mut checks = vec![Check::new(Checked::Library, true, Ok(library))];
        checks.extend(storage);
        let models = self.models().clone();
        checks.extend(tokio::task::spawn_blocking(move || try_models(&models)).await?);
        checks.extend(self.try_hearing(locale).await?);

        let output = self.output_devices().await?.into_iter().next().map(|device| device.name);
        let output = output.ok_or_else(|| FINDINGS.say(locale, "no-output", &[]));
        let ffmpeg = segue_media::audio::ffmpeg().map(|path| path.display().to_string());
        let ffmpeg = ffmpeg.ok_or_else(|| FINDINGS.say(locale, "no-ffmpeg", &[]));
        checks.push(Check::new(Checked::Folders, false, self.try_folders(locale).await?));
        checks.push(Check::new(Checked::Output, false, output));
        checks.push(Check::new(Checked::Ffmpeg, false, ffmpeg));
        checks.extend(self.check_graph(locale).await?);
        Ok(checks)
    }

    async fn try_hearing(&self, locale: Locale) -> Result<Vec<Check>> {
        let (models, device) = (self.models().clone(), self.settings().analysis.device);
        let ran =
            tokio::task::spawn_blocking(move || models.musicnn()?.probe(&models, device)).await?;
        let processor = ran.ok().map(|ran| match ran.gpu_problem {
            Some(cause) => Err(FINDINGS.say(locale, "no-gpu", &[("cause", cause.into())])),
            None => Ok(format!("{:?}", ran.provider).to_uppercase()),
        });
        let extra =
            self.hearing().await?.extra.map(|extra| extra.problem.map_or(Ok(extra.name), Err));
        let checks = [(Checked::Processor, processor), (Checked::ExtraEncoder, extra)].into_iter();
        Ok(checks.filter_map(|(part, found)| Some(Check::new(part, false, found?))).collect())
    }

    async fn try_folders(&self, locale: Locale) -> Result<Result<String, String>> {
        self.check_folders().await?;
        let folders = self.folders().await?;
        Ok(match folders.iter().find(|folder| !folder.online) {
            None => Ok(FINDINGS.say(locale, "folders-online", &[("count", folders.len().into())])),
            Some(gone) => Err(FINDINGS.say(
                locale,
                "folder-offline",
                &[("folder", gone.path.to_string_lossy().into())],
            )),
        })
    }
}

fn try_models(models: &Models) -> [Check; 3] {
    let encoders = models.encoders();
    let tried = |part, outcome: Result<(), ModelError>, found: String| {
        Check::new(part, true, outcome.map(|()| found).map_err(|error| error.to_string()))
    };
    let heard = models.musicnn().and_then(|encoder| encoder.try_out(models));
    let heard = heard.and_then(|()| segue_analysis::LanguageDetector::new(models, 1).map(drop));
    [
        tried(Checked::Runtime, models.start_runtime(), models.folder().display().to_string()),
        tried(Checked::SoundModel, heard, encoders.acoustic.name),
        tried(Checked::TextModel, TextEncoder::load(models).map(drop), encoders.text.name),
    ]
}
