//! Memory's spaces, and the work on one that reaches beyond it.

mod adoption;
mod exchange;
mod keeper;
mod listener;
mod mind;
mod readings;
mod removal;
mod stores;

use std::time::Duration;

use segue_memory::{Hit, Question, Space, SpaceKey, SpaceKind, SpaceSummary};
use serde::Serialize;
use specta::Type;

pub use self::{exchange::Exchanged, listener::KeptMessage, mind::MemorySettings, removal::Losses};
use crate::{Error, ErrorCode, Result, Segue};

pub(crate) const DATABASE: &str = "memory.db";
pub const MOST_MEMORIES: usize = 100;
const LONGEST_NAME: usize = 1000;
const UPKEEP: Duration = Duration::from_secs(15);
/// After a failure, so that a model which is down is not called all day.
const REST: Duration = Duration::from_secs(300);

/// Scripts read this as JSON.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Recollection {
    pub memories: Vec<Hit>,
    pub story: String,
    /// The ids of the memories that the story covers.
    pub story_used: Vec<String>,
    /// The story was joined without a model.
    pub story_degraded: bool,
    pub matched: u32,
    pub purposes: Vec<String>,
    pub notices: Vec<String>,
}

impl Segue {
    /// `None` is this profile's own. No other profile's can be named.
    pub async fn memory(&self, key: Option<SpaceKey>) -> Result<Space> {
        Self::check_space(key.as_ref())?;
        match key {
            None => self.stores().own_space(self.profile()).await,
            Some(key) => Ok(self.stores().space(key)),
        }
    }

    /// Fails if [`Self::memory`] would refuse the key.
    pub fn check_space(key: Option<&SpaceKey>) -> Result<()> {
        match key {
            Some(key) if key.kind == SpaceKind::Profile => {
                Err(Error::invalid("a profile's memory is its own"))
            }
            Some(key) if key.name.is_empty() || key.name.chars().nth(LONGEST_NAME).is_some() => {
                Err(Error::invalid(format!(
                    "a space's name has from 1 to {LONGEST_NAME} characters"
                )))
            }
            _ => Ok(()),
        }
    }

    /// All but the profiles' own.
    pub async fn memory_spaces(&self) -> Result<Vec<SpaceSummary>> {
        Ok(self
            .0
            .memory
            .spaces()
            .await?
            .into_iter()
            .filter(|space| space.key.kind != SpaceKind::Profile)
            .collect())
    }

    pub async fn create_space(&self, name: &str) -> Result<SpaceKey> {
        let space = self
            .memory(Some(SpaceKey { kind: SpaceKind::Named, name: name.trim().into() }))
            .await?;
        space.configure(|_| {}).await?;
        Ok(space.key().clone())
    }

    /// PAR, fused with direct search, and told as a story.
    pub async fn search_memory(&self, space: &Space, question: Question) -> Result<Recollection> {
        let text = &question.text;
        let purposes = match space.purposes(text).await {
            none if none.is_empty() => {
                segue_agent::purposes(&self.plan_alone(text).await.unwrap_or_default())
            }
            purposes => purposes,
        };
        let found = space
            .recall(&Question {
                purposes,
                limit: question.limit.min(MOST_MEMORIES),
                ..question.clone()
            })
            .await?;
        let story = space.story(text, &found.memories).await?;
        Ok(Recollection {
            memories: found.memories,
            story: story.text,
            story_used: story.used,
            story_degraded: story.degraded,
            matched: found.matched,
            purposes: found.purposes,
            notices: found.notice.into_iter().collect(),
        })
    }

    /// Embeds what is waiting, and has the chat model read it. Returns how many turns that was.
    pub async fn tend_memory(&self, space: &Space) -> Result<u32> {
        space.embed_missing(usize::MAX).await?;
        Ok(space.tend().await? as u32)
    }

    pub(crate) async fn keep_memory(&self) {
        let mut embedded = None;
        loop {
            tokio::time::sleep(UPKEEP).await;
            let round = async {
                let stores = self.stores();
                for profile in self.profiles().await? {
                    stores.own_space(profile.id).await?;
                }
                for key in self.0.memory.due().await? {
                    self.tend_memory(&stores.space_of(key).await?).await?;
                }
                let encoder = self.settings().memory;
                if embedded.as_ref() != Some(&encoder) {
                    for space in self.0.memory.spaces().await? {
                        stores.space(space.key).embed_missing(usize::MAX).await?;
                    }
                    embedded = Some(encoder);
                }
                Result::<()>::Ok(())
            };
            if let Err(error) = round.await {
                tracing::warn!(error = error.for_log(), "memory upkeep failed");
                tokio::time::sleep(REST).await;
            }
        }
    }
}

impl From<segue_memory::Error> for Error {
    fn from(error: segue_memory::Error) -> Self {
        use segue_memory::Error as Memory;
        let code = match error {
            Memory::Refused(_) => ErrorCode::Invalid,
            Memory::NotFound(_) => ErrorCode::NotFound,
            Memory::Mind(_) => ErrorCode::ChatFailed,
            Memory::NeedsNewerSegue => ErrorCode::NeedsNewerSegue,
            Memory::Damaged(_) => ErrorCode::Damaged,
            Memory::Database(segue_sqlite::Error::DiskFull) => ErrorCode::DiskFull,
            Memory::Database(_) | Memory::Owner(_) => ErrorCode::Inaccessible,
        };
        Self::new(code, error)
    }
}
