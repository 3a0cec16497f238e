//! A profile's own memory, as its turns and the window read it.

use std::cmp::Reverse;

use segue_domain::{Locale, Plan, ProfileId, Timestamp, fold};
use segue_memory::{Hit, Question, Space};
use serde::Serialize;
use specta::Type;

use crate::{Result, Segue};

const MEMORIES_TOLD: usize = 6;

/// A message that a memory keeps word for word. Scripts read this as JSON.
#[derive(Debug, Clone, Serialize, Type)]
pub struct KeptMessage {
    pub id: String,
    pub content: String,
    pub timestamp: Timestamp,
    pub by_assistant: bool,
}

impl Segue {
    pub async fn portrait(&self, locale: Locale) -> Result<Vec<String>> {
        Ok(self.selector().await?.portrait(locale))
    }

    /// Every kept message that holds the words of `filter`, the latest first.
    pub async fn messages(
        &self,
        space: &Space,
        filter: &str,
        most: usize,
    ) -> Result<Vec<KeptMessage>> {
        let turns = space.turns(filter, most).await?.into_iter();
        let mut all = Vec::from_iter(turns.map(|turn| KeptMessage {
            id: turn.id,
            content: turn.content,
            timestamp: turn.timestamp,
            by_assistant: turn.by_assistant,
        }));
        if let Some(profile) = self.stores().owner(space.key()).await? {
            let wanted = fold::words(filter);
            let asides = self.library().asides(profile).await?.into_iter().rev();
            let asides = asides.filter(|aside| fold::words(&aside.text).contains(&wanted));
            all.extend(asides.map(|aside| KeptMessage {
                id: aside.uid,
                content: aside.text,
                timestamp: aside.at,
                by_assistant: false,
            }));
        }
        all.sort_by_key(|message| Reverse(message.timestamp));
        all.truncate(most);
        Ok(all)
    }

    /// What a chat model is told of the past: the memories' ids, and a line for each. Music does not
    /// fail for want of it.
    pub(crate) async fn recalled(
        &self,
        profile: ProfileId,
        text: &str,
        plan: &Plan,
    ) -> (Vec<String>, Vec<String>) {
        let question = Question {
            purposes: segue_agent::purposes(plan),
            ..Question::new(text, MEMORIES_TOLD)
        };
        let found = match self.stores().own_space(profile).await {
            Ok(space) => space.recall(&question).await.unwrap_or_default().memories,
            Err(_) => Vec::new(),
        };
        let line = |hit: Hit| {
            let date = hit.timestamp.and_then(|at| jiff::Timestamp::from_millisecond(at.0).ok());
            format!(
                "{}: {}",
                date.map(|at| at.strftime("%F").to_string()).unwrap_or_default(),
                hit.content
            )
        };
        found
            .into_iter()
            .filter(|hit| hit.until.is_none() && hit.content != text)
            .map(|hit| (hit.id.clone(), line(hit)))
            .unzip()
    }
}
