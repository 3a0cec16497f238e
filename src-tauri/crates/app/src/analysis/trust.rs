//! Tries the extra encoder on the library's own tags, and keeps the say that it earns.

use segue_domain::EncoderId;
use segue_graph::Graph;
use segue_recommend::{Hearing, Trust};

use crate::{Error, ErrorCode, Result, Segue, worker::aside};

/// The stored state that holds an encoder's id, and its [`Trust`].
const TRUST: &str = "analysis.extra_trust";

impl Segue {
    /// That of an untried encoder, until analysis has tried the one that is on.
    pub async fn extra_trust(&self) -> Result<Trust> {
        let Some(chosen) = self.library().extra_encoder().await? else {
            return Ok(Trust::default());
        };
        let kept: Option<(EncoderId, Trust)> = self.library().state(TRUST).await?;
        Ok(kept.filter(|(id, _)| *id == chosen.id).map(|(_, trust)| trust).unwrap_or_default())
    }

    pub async fn set_extra_trust(&self, trust: Trust) -> Result<()> {
        if let Some(chosen) = self.library().extra_encoder().await? {
            self.library().set_state(TRUST, &(chosen.id, trust)).await?;
        }
        Ok(())
    }

    pub(super) async fn try_extra_encoder(&self) -> Result<()> {
        if self.library().extra_encoder().await?.is_none() {
            return Ok(());
        }
        self.index().refresh().await?;
        let graph = self.index().graph();
        let census =
            graph.census().await.map_err(|error| Error::new(ErrorCode::Internal, error))?;
        let tag_names = self.models().encoders().tag_names;
        let hearing = Hearing::new(graph.concepts().clone(), census, &tag_names);
        let text = self.joint_text().await;
        let earn = move || -> Result<Trust> {
            let mut described = Vec::new();
            for genre in Trust::genres_to_try(&hearing) {
                if let Some((text, concept)) = text.as_ref().zip(hearing.concepts.get(&genre)) {
                    described.push((genre.clone(), text.describe(&concept.en)?));
                }
            }
            Ok(Trust::earned(&hearing, &described))
        };
        self.set_extra_trust(aside(earn).await??).await
    }
}
