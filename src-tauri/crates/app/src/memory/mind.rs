//! What memory thinks with: the text encoder or an embedding service, and the chat model.

use std::time::Duration;

use async_trait::async_trait;
use segue_agent::explain_failure;
use segue_domain::{Locale, Statement};
use segue_llm::{Chat, Endpoint, Provider};
use segue_memory::Mind;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use specta::Type;

use crate::{KeySource, Result, Segue, keys::Key};

const KEY: Key = Key { account: "embeddings", variable: "SEGUE_EMBEDDING_API_KEY" };
const PATIENCE: Duration = Duration::from_secs(20);

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct MemorySettings {
    /// Of an OpenAI-compatible service. Empty for the local encoder.
    pub embedding_url: String,
    pub embedding_model: String,
}

impl MemorySettings {
    pub(crate) fn check(&self) -> Result<(), String> {
        self.service()
            .map_or(Ok(()), |url| Endpoint::parse(url).map(drop).map_err(|error| error.to_string()))
    }

    fn service(&self) -> Option<&str> {
        Some(self.embedding_url.trim().trim_end_matches("/embeddings"))
            .filter(|url| !url.is_empty())
    }
}

/// The settings are fixed while it lasts, so that a vector is stored under the encoder that made it.
pub(super) struct Thinking {
    pub segue: Segue,
    pub settings: MemorySettings,
}

#[async_trait]
impl Mind for Thinking {
    fn encoder(&self) -> String {
        match self.settings.service() {
            Some(url) => format!("{url} {}", self.settings.embedding_model),
            None => {
                let local = self.segue.0.models.encoders().text;
                format!("{}-{}", local.name, local.version)
            }
        }
    }

    async fn embed(&self, texts: Vec<String>) -> Result<Vec<Vec<f32>>, String> {
        let Some((url, provider)) = self.settings.service().zip(Provider::named("custom")) else {
            let encoder = self.segue.agent().reader().text_encoder().clone();
            let embed = move || {
                Result::<_, _>::from_iter(
                    texts.iter().map(|text| encoder.embed(text).map_err(|error| error.to_string())),
                )
            };
            return tokio::task::spawn_blocking(embed).await.map_err(|error| error.to_string())?;
        };
        let fetch = async {
            let service = Chat::new(Endpoint::new(provider, url, KEY.read().await.1)?);
            service
                .embed(
                    &self.settings.embedding_model,
                    &texts,
                    tokio::time::Instant::now() + PATIENCE,
                )
                .await
        };
        fetch.await.map_err(|error| {
            format!("the embedding service failed: {}", explain_failure(&error, Locale::En))
        })
    }

    async fn statements(&self, texts: Vec<String>) -> Result<Vec<Vec<Statement>>, String> {
        let reader = self.segue.agent().reader().clone();
        let read = move || texts.iter().map(|text| reader.statements(text)).collect();
        tokio::task::spawn_blocking(read).await.map_err(|error| error.to_string())
    }

    async fn complete(&self, prompt: &str, data: Value) -> Option<Result<String, String>> {
        let host = self.segue.host().await?;
        Some(
            async { host?.consult(prompt, &data).await }
                .await
                .map_err(|error| explain_failure(&error, Locale::En)),
        )
    }
}

impl Segue {
    pub async fn embedding_key(&self) -> KeySource {
        KEY.read().await.0
    }

    /// A blank one forgets it.
    pub async fn set_embedding_key(&self, key: &str) -> Result<()> {
        KEY.keep(key).await
    }
}
