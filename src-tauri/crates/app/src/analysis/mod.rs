//! Listening to the library, on request or in the background.

mod encoders;
mod settings;
mod trust;

use std::time::Duration;

use segue_domain::{Change, JobKind};
use segue_ingest::{Analysis, AnalysisError, AnalysisReport, LabellingError};

pub use self::{
    encoders::{EncoderChoice, Hearing},
    settings::AnalysisSettings,
};
use crate::{Error, Result, Segue};

/// How often the worker looks for new tracks, or for models that have been set up.
const LOOK_EVERY: Duration = Duration::from_secs(1);
const AFTER_A_FAILURE: Duration = Duration::from_secs(30);

impl Segue {
    /// Returns when every playable track has been heard, and the library's own words learnt.
    pub async fn analyse(&self) -> Result<AnalysisReport> {
        self.first_pass(&self.analysis(Box::new(|| None)).await).await
    }

    /// As [`Self::analyse`], and then listens for the language of songs that nothing else gives one.
    pub async fn analyse_deeply(&self) -> Result<AnalysisReport> {
        let analysis = self.analysis(Box::new(|| None)).await;
        let report = self.first_pass(&analysis).await?;
        let languages = analysis.hear_languages(self.index(), false).await?;
        Ok(AnalysisReport { languages: Some(languages), ..report })
    }

    /// `hold` gives the reason to wait, while there is one.
    async fn analysis(
        &self,
        hold: Box<dyn Fn() -> Option<&'static str> + Send + Sync>,
    ) -> Analysis {
        let settings = self.settings().analysis;
        let extra = self
            .extra_encoder()
            .await
            .inspect_err(|error| tracing::warn!(%error, "the extra encoder is left out"));
        Analysis {
            library: self.library().clone(),
            models: self.models().clone(),
            text: self.agent().reader().text_encoder().clone(),
            extra: extra.unwrap_or_default(),
            processor: settings.device,
            threads: settings.threads(),
            hold,
        }
    }

    async fn first_pass(&self, analysis: &Analysis) -> Result<AnalysisReport> {
        let report = analysis.run().await?;
        segue_ingest::infer_labels(self.library(), self.index()).await?;
        self.try_extra_encoder().await?;
        Ok(report)
    }

    /// Lets tracks that could not be analysed be tried again.
    pub async fn retry_analysis(&self) -> Result<()> {
        Ok(self.library().retry_analysis(None).await?)
    }

    /// Analyses whatever arrives, for as long as it is polled.
    pub(crate) async fn keep_analysing(&self) {
        loop {
            if let Err(error) = self.analyse_and_wait().await {
                tracing::warn!(%error, "analysis stopped");
                tokio::time::sleep(AFTER_A_FAILURE).await;
            }
        }
    }

    async fn analyse_and_wait(&self) -> Result<()> {
        self.await_models().await?;
        let mut seen = self.library().last_change().await?;
        let settings = self.watch_settings();
        let analysis = self.analysis(Box::new(move || settings.borrow().analysis.hold())).await;
        self.first_pass(&analysis).await?;
        analysis.hear_languages(self.index(), true).await?;
        loop {
            tokio::time::sleep(LOOK_EVERY).await;
            let (last, changes) = self.library().changes_since(seen).await?;
            seen = last;
            let is_cue = |change: &Change| matches!(change, Change::Track(_) | Change::Everything);
            // Failures that are forgotten are logged as a change of folders.
            let is_retried = changes.contains(&Change::Folders)
                && self.library().unanalysed(&self.models().encoders().acoustic).await? > 0;
            if is_retried || changes.iter().any(is_cue) {
                return Ok(());
            }
        }
    }

    async fn await_models(&self) -> Result<()> {
        if self.has_models() {
            return Ok(());
        }
        let job = self.library().start_job(JobKind::Analyse).await?;
        job.wait("the models are not set up; run `segue setup`").await?;
        while !self.has_models() {
            tokio::time::sleep(LOOK_EVERY).await;
        }
        Ok(job.finish().await?)
    }
}

impl From<AnalysisError> for Error {
    fn from(error: AnalysisError) -> Self {
        match error {
            AnalysisError::Model(cause) => cause.into(),
            AnalysisError::Library(cause) => cause.into(),
            AnalysisError::Graph(cause) => Self::new(crate::ErrorCode::Internal, cause),
            AnalysisError::Crashed(cause) => cause.into(),
        }
    }
}

impl From<LabellingError> for Error {
    fn from(error: LabellingError) -> Self {
        match error {
            LabellingError::Library(cause) => cause.into(),
            other => Self::new(crate::ErrorCode::Internal, other),
        }
    }
}
