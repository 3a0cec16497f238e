//! The extra encoder: CLAP, or a listener's own. It is on only once it has passed its checks.

use std::path::PathBuf;

use segue_analysis::{Encoder, EncoderRole, JointText, ModelError, Part, Ran};
use segue_ingest::LAST_RAN;
use segue_library::ExtraEncoder;
use segue_online::sha256_of;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{Error, Result, Segue, SetupProgress, setup::make_parts, worker::aside};

#[derive(Debug, Clone, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum EncoderChoice {
    Off,
    Clap,
    Folder { path: PathBuf },
}

/// What the library is heard with.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Hearing {
    pub extra: Option<Extra>,
    /// What there is to download; 0 once it is here.
    pub clap_bytes: u64,
    /// Likewise, and `None` on a system that has no CUDA runtime.
    pub cuda_bytes: Option<u64>,
    /// Where analysis last ran.
    pub ran: Option<Ran>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Extra {
    pub name: String,
    /// `None` for CLAP.
    pub folder: Option<String>,
    /// Tracks that it has yet to hear.
    pub waiting: u32,
    /// The share of a score, from 0 to 1, that it has earned: for a description, and for "like X".
    pub weight_in_words: f32,
    pub weight_in_likeness: f32,
    /// Why it cannot be used now.
    pub problem: Option<String>,
}

impl Segue {
    pub async fn hearing(&self) -> Result<Hearing> {
        let trust = self.extra_trust().await?;
        let extra = match self.library().extra_encoder().await? {
            None => None,
            Some(ExtraEncoder { id, folder }) => Some(Extra {
                waiting: self.library().unanalysed(&id).await?,
                weight_in_words: trust.words,
                weight_in_likeness: trust.likeness,
                problem: self.extra_encoder().await.err().map(|error| error.message),
                folder: folder.map(|folder| folder.display().to_string()),
                name: id.name,
            }),
        };
        let lacking = |part: Part| if self.models().find(&part).is_ok() { 0 } else { part.bytes() };
        let ran = self.library().state(LAST_RAN).await?;
        Ok(Hearing {
            extra,
            clap_bytes: lacking(Part::clap()),
            cuda_bytes: Part::cuda().ok().map(lacking),
            ran,
        })
    }

    /// Fetches CLAP if need be. A refusal leaves things as they were.
    pub async fn choose_encoder(
        &self,
        choice: EncoderChoice,
        progress: impl Fn(SetupProgress) + Send + Sync,
    ) -> Result<()> {
        let (encoder, folder) = match choice {
            EncoderChoice::Off => return Ok(self.library().set_extra_encoder(None).await?),
            EncoderChoice::Clap => {
                make_parts(vec![Part::clap()], None, &progress).await?;
                (self.models().clap()?, None)
            }
            EncoderChoice::Folder { path } => {
                let folder = dunce::canonicalize(&path).map_err(Error::at(&path))?;
                (Encoder::in_folder(&folder).map_err(Error::invalid)?, Some(folder))
            }
        };
        let (id, models) = (encoder.id(), self.models().clone());
        aside(move || check_files(&encoder).and_then(|()| encoder.try_out(&models)))
            .await?
            .map_err(Error::invalid)?;
        Ok(self.library().set_extra_encoder(Some(&ExtraEncoder { id, folder })).await?)
    }

    pub(crate) async fn extra_encoder(&self) -> Result<Option<Encoder>> {
        let Some(ExtraEncoder { id, folder }) = self.library().extra_encoder().await? else {
            return Ok(None);
        };
        match folder.map_or_else(|| self.models().clap(), |folder| Encoder::in_folder(&folder))? {
            encoder if encoder.id() == id => Ok(Some(encoder)),
            _ => Err(Error::invalid(format!(
                "the encoder {} has changed since it was checked; choose it again",
                id.name
            ))),
        }
    }

    /// The same one each time, so that its model stays loaded between requests.
    pub(crate) async fn joint_text(&self) -> Option<JointText> {
        let encoder = self
            .extra_encoder()
            .await
            .ok()
            .flatten()
            .filter(|encoder| encoder.role() == EncoderRole::Joint);
        let mut known = self.0.joint.lock().await;
        known.take_if(|known| Some(known.encoder().id()) != encoder.as_ref().map(Encoder::id));
        encoder.map(|encoder| {
            known.get_or_insert_with(|| JointText::new(self.models(), &encoder)).clone()
        })
    }
}

fn check_files(encoder: &Encoder) -> Result<(), ModelError> {
    encoder.checksums().iter().try_for_each(|(file, stated)| {
        let cause = match sha256_of(&encoder.folder().join(file)) {
            Ok(found) if found.eq_ignore_ascii_case(stated) => return Ok(()),
            Ok(_) => format!("{file} does not match its checksum"),
            Err(error) => format!("{file}: {error}"),
        };
        Err(ModelError::Unusable { encoder: encoder.name().into(), cause })
    })
}
