//! Tries each thing that Segue depends on.

use segue_analysis::{ModelError, Models, TextEncoder};
use serde::Serialize;
use specta::Type;

use crate::{Result, Segue};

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

    pub(crate) fn repairable(part: Checked, found: Result<String, String>) -> Self {
        Self { repairable: found.is_err(), ..Self::new(part, false, found) }
    }
}

impl Segue {
    pub async fn doctor(&self) -> Result<Vec<Check>> {
        let (counts, folder) = (self.counts().await?, self.data_dir().display());
        let library = format!("{folder}: {} tracks, {} analysed", counts.tracks, counts.analysed);
        let mut checks = vec![Check::new(Checked::Library, true, Ok(library))];
        let models = self.models().clone();
        checks.extend(tokio::task::spawn_blocking(move || try_models(&models)).await?);
        checks.extend(self.try_hearing().await?);

        let output = self.output_devices().await?.into_iter().next().map(|device| device.name);
        let output =
            output.ok_or("there is no sound output; connect speakers or headphones".into());
        let ffmpeg = segue_media::audio::ffmpeg().map(|path| path.display().to_string());
        let ffmpeg =
            ffmpeg.ok_or("install ffmpeg to play APE, WavPack, WMA, DSD and HE-AAC".into());
        checks.push(Check::new(Checked::Folders, false, self.try_folders().await?));
        checks.push(Check::new(Checked::Output, false, output));
        checks.push(Check::new(Checked::Ffmpeg, false, ffmpeg));
        checks.extend(self.check_graph().await?);
        Ok(checks)
    }

    async fn try_hearing(&self) -> Result<Vec<Check>> {
        let (models, device) = (self.models().clone(), self.settings().analysis.device);
        let ran =
            tokio::task::spawn_blocking(move || models.musicnn()?.probe(&models, device)).await?;
        let processor = ran.ok().map(|ran| match ran.notice() {
            Some(notice) => Err(notice),
            None => Ok(format!("{:?}", ran.provider).to_uppercase()),
        });
        let extra =
            self.hearing().await?.extra.map(|extra| extra.problem.map_or(Ok(extra.name), Err));
        let checks = [(Checked::Processor, processor), (Checked::ExtraEncoder, extra)].into_iter();
        Ok(checks.filter_map(|(part, found)| Some(Check::new(part, false, found?))).collect())
    }

    async fn try_folders(&self) -> Result<Result<String, String>> {
        self.check_folders().await?;
        let folders = self.folders().await?;
        Ok(match folders.iter().find(|folder| !folder.online) {
            None => Ok(format!("{} online", folders.len())),
            Some(gone) => Err(format!(
                "{} is offline; connect it, or use `segue folders relocate`",
                gone.path.display()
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
    [
        tried(Checked::Runtime, models.start_runtime(), models.folder().display().to_string()),
        tried(Checked::SoundModel, heard, encoders.acoustic.name),
        tried(Checked::TextModel, TextEncoder::load(models).map(drop), encoders.text.name),
    ]
}
