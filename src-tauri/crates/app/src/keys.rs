//! The listener's keys: from the environment, or else the system keychain.

use std::time::Duration;

use segue_llm::Secret;
use serde::Serialize;
use specta::Type;

use crate::{Error, ErrorCode, Result};

/// A locked keychain may wait for a password that nobody is there to type.
const KEYCHAIN_PATIENCE: Duration = Duration::from_secs(20);

#[derive(Debug, Clone, Copy, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum KeySource {
    Environment,
    Keychain,
    None,
}

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub account: &'static str,
    pub variable: &'static str,
}

impl Key {
    pub async fn read(self) -> (KeySource, Option<Secret>) {
        if let Some(key) = std::env::var(self.variable).ok().and_then(|key| Secret::new(&key)) {
            return (KeySource::Environment, Some(key));
        }
        let kept = self
            .keychain(|entry| entry.get_password())
            .await
            .ok()
            .and_then(|key| Secret::new(&key));
        (if kept.is_some() { KeySource::Keychain } else { KeySource::None }, kept)
    }

    /// A blank one forgets it.
    pub async fn keep(self, key: &str) -> Result<()> {
        let key = Secret::new(key);
        let kept = self.keychain(move |entry| match &key {
            Some(key) => entry.set_password(key.expose()),
            None => entry.delete_credential().or_else(|error| {
                if matches!(error, keyring::Error::NoEntry) { Ok(()) } else { Err(error) }
            }),
        });
        kept.await.map_err(|cause| {
            let message = format!(
                "the system keychain cannot be used ({cause}); set {} instead",
                self.variable
            );
            Error::new(ErrorCode::Inaccessible, message)
        })
    }

    async fn keychain<T: Send + 'static>(
        self,
        work: impl FnOnce(keyring::Entry) -> keyring::Result<T> + Send + 'static,
    ) -> Result<T, String> {
        let asked =
            crate::worker::aside(move || keyring::Entry::new("Segue", self.account).and_then(work));
        let answered = tokio::time::timeout(KEYCHAIN_PATIENCE, asked)
            .await
            .map_err(|_| "it does not answer")?;
        answered.map_err(|error| error.message)?.map_err(|error| error.to_string())
    }
}
