//! The encoder that a library is heard with besides musicnn.

use std::path::PathBuf;

use segue_domain::{Change, EncoderId};
use serde::{Deserialize, Serialize};

use crate::{Library, Result};

const KEY: &str = "analysis.extra";

/// Not a setting, since only one that has passed its check may be on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct ExtraEncoder {
    pub id: EncoderId,
    /// A listener's own; `None` for CLAP.
    pub folder: Option<PathBuf>,
}

impl Library {
    pub async fn extra_encoder(&self) -> Result<Option<ExtraEncoder>> {
        Ok(self.state(KEY).await?.flatten())
    }

    /// The last one's vectors stay, for when it is switched on again.
    pub async fn set_extra_encoder(&self, encoder: Option<&ExtraEncoder>) -> Result<()> {
        self.put("state", KEY, &encoder).await?.commit_as(Change::Everything).await
    }
}
