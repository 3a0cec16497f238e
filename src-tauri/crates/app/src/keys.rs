//! The listener's keys: from the environment, or else the system keychain.

use std::{
    collections::BTreeMap,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use segue_llm::Secret;
use serde::Serialize;
use specta::Type;
use tokio::{sync::watch, time::Instant};

use crate::{Error, ErrorCode, Result};

/// A locked keychain waits for its password, which whoever is storing a key is there to type.
const WRITE_PATIENCE: Duration = Duration::from_secs(20);
/// A request waits no longer than this for a key.
const READ_PATIENCE: Duration = Duration::from_secs(2);

static LOOKUPS: Lookups = Lookups::new(READ_PATIENCE);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum KeySource {
    Environment,
    Keychain,
    /// The keychain is locked or does not answer, so it may hold a key or not.
    Locked,
    None,
}

type Found = (KeySource, Option<Secret>);

#[derive(Clone, Copy)]
pub(crate) struct Key {
    pub account: &'static str,
    pub variable: &'static str,
}

impl Key {
    pub async fn read(self) -> Found {
        if let Some(key) = std::env::var(self.variable).ok().and_then(|key| Secret::new(&key)) {
            return (KeySource::Environment, Some(key));
        }
        LOOKUPS.read(self.account, move || self.entry()?.get_password()).await
    }

    /// A blank one forgets it.
    pub async fn keep(self, key: &str) -> Result<()> {
        let key = Secret::new(key);
        let write = crate::worker::aside(move || match &key {
            Some(key) => self.entry()?.set_password(key.expose()),
            None => self.entry()?.delete_credential().or_else(|error| {
                if matches!(error, keyring::Error::NoEntry) { Ok(()) } else { Err(error) }
            }),
        });
        let written = match tokio::time::timeout(WRITE_PATIENCE, write).await {
            Ok(answered) => answered?.map_err(|error| error.to_string()),
            Err(_) => Err("it does not answer".into()),
        };
        LOOKUPS.under_way().remove(self.account);
        written.map_err(|cause| {
            let message = format!(
                "the system keychain cannot be used ({cause}); set {} instead",
                self.variable
            );
            Error::new(ErrorCode::Inaccessible, message)
        })
    }

    fn entry(self) -> keyring::Result<keyring::Entry> {
        keyring::Entry::new("Segue", self.account)
    }
}

/// Whether the keychain owes an answer. What was set up without it is stale once this turns false.
pub(crate) fn keychain_is_waiting() -> bool {
    LOOKUPS.under_way().values().any(|lookup| lookup.found.borrow().is_none())
}

/// The keychain's look-ups under way, one for each account.
///
/// One that outlasts its patience is left to run, since a prompt for the password may be showing.
/// Later readers neither wait for it nor start another, and the first after it ends gets its key.
struct Lookups {
    patience: Duration,
    under_way: Mutex<BTreeMap<&'static str, Lookup>>,
}

#[derive(Clone)]
struct Lookup {
    deadline: Instant,
    found: watch::Receiver<Option<Found>>,
}

impl Lookups {
    const fn new(patience: Duration) -> Self {
        Self { patience, under_way: Mutex::new(BTreeMap::new()) }
    }

    async fn read(
        &self,
        account: &'static str,
        look_up: impl FnOnce() -> keyring::Result<String> + Send + 'static,
    ) -> Found {
        let Lookup { deadline, mut found } = self.join_or_start(account, look_up);
        let answer = tokio::time::timeout_at(deadline, found.wait_for(Option::is_some)).await;
        let Ok(answer) = answer else { return (KeySource::Locked, None) };
        self.under_way().remove(account);
        answer.ok().and_then(|found| found.clone()).unwrap_or((KeySource::None, None))
    }

    fn join_or_start(
        &self,
        account: &'static str,
        look_up: impl FnOnce() -> keyring::Result<String> + Send + 'static,
    ) -> Lookup {
        let mut under_way = self.under_way();
        // While one account is stuck, so will the next be.
        let earliest = under_way.values().filter(|lookup| lookup.found.borrow().is_none());
        let earliest = earliest.map(|lookup| lookup.deadline).min();
        let start = || {
            let (send, found) = watch::channel(None);
            std::thread::spawn(move || send.send_replace(Some(found_in(look_up()))));
            Lookup { deadline: earliest.unwrap_or(Instant::now() + self.patience), found }
        };
        under_way.entry(account).or_insert_with(start).clone()
    }

    fn under_way(&self) -> MutexGuard<'_, BTreeMap<&'static str, Lookup>> {
        self.under_way.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A computer with no keychain at all has no key.
fn found_in(password: keyring::Result<String>) -> Found {
    match password.map(|key| Secret::new(&key)) {
        Ok(Some(key)) => (KeySource::Keychain, Some(key)),
        Err(keyring::Error::NoStorageAccess(_)) => (KeySource::Locked, None),
        Ok(None) | Err(_) => (KeySource::None, None),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_keychain_that_waits_is_locked_is_asked_once_and_is_heard_when_it_opens() {
        let lookups = Lookups::new(Duration::from_millis(1));
        let (unlock, unlocked) = std::sync::mpsc::channel();
        let prompt = move || Ok(unlocked.recv().unwrap());
        let asked_again = || Ok("from a second look-up".to_owned());
        assert_eq!(lookups.read("chat", prompt).await, (KeySource::Locked, None));
        assert_eq!(lookups.read("chat", asked_again).await, (KeySource::Locked, None));

        unlock.send("sk-1".to_owned()).unwrap();
        let mut found = lookups.under_way()["chat"].found.clone();
        found.changed().await.unwrap();
        let expected = (KeySource::Keychain, Secret::new("sk-1"));
        assert_eq!(lookups.read("chat", asked_again).await, expected);
    }

    #[test]
    fn a_refusal_is_not_the_same_as_no_key() {
        let refusal = keyring::Error::NoStorageAccess("dismissed".into());
        assert_eq!(found_in(Err(refusal)).0, KeySource::Locked);
        assert_eq!(found_in(Err(keyring::Error::NoEntry)).0, KeySource::None);
    }
}
