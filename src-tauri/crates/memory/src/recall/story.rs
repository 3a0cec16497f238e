//! StoryRank: what was recalled, as one paragraph.

use std::sync::LazyLock;

use segue_domain::{Locale, Phrasebook, fold, phrasebook, resource};
use serde::Serialize;
use serde_json::{Value, json};
use specta::Type;

use super::Hit;
use crate::{Edge, Relation, Result, Space, mind::listed, period::date_of};

static PHRASES: LazyLock<Phrasebook> = phrasebook!("memory");

const LONGEST_STORY: usize = 2000;
/// Of one memory.
const CHARS_TOLD: usize = 400;

#[derive(Debug, Default, Clone, Serialize, Type)]
pub struct Story {
    pub text: String,
    /// The ids of the memories that it covers.
    pub used: Vec<String>,
    /// It was joined without a model.
    pub degraded: bool,
}

impl Space {
    /// Through the chat model, if there is one and it answers well.
    pub async fn story(&self, query: &str, hits: &[Hit]) -> Result<Story> {
        let index = self.index().await?;
        let is_within = |edge: &&Edge| hits.iter().any(|hit| hit.id == edge.to);
        let edges = Vec::from_iter(
            hits.iter()
                .flat_map(|hit| index.edges_of(&hit.id).filter(|edge| edge.from == hit.id))
                .filter(is_within)
                .cloned(),
        );
        drop(index);
        let locale = if query.contains(fold::is_han) { Locale::Zh } else { Locale::En };
        let written =
            if hits.is_empty() { None } else { self.written(query, hits, &edges, locale).await };
        Ok(written.unwrap_or_else(|| ordered(hits, &edges, locale)))
    }

    async fn written(
        &self,
        query: &str,
        hits: &[Hit],
        edges: &[Edge],
        locale: Locale,
    ) -> Option<Story> {
        let number = |id: &str| hits.iter().position(|hit| hit.id == id).map(|at| at + 1);
        let memories = Value::from_iter(
            hits.iter().map(|hit| json!({ "n": number(&hit.id), "text": told(hit, locale) })),
        );
        let relations = Value::from_iter(
            edges.iter().map(|edge| json!([number(&edge.from), edge.relation, number(&edge.to)])),
        );
        let data = json!({ "query": query, "memories": memories, "relations": relations });
        let reply = self.mind.complete(resource!("prompts/memory-story.md"), data).await?.ok()?;
        let text = String::from_iter(
            listed::<String>(&reply, "story").ok()?.join(" ").trim().chars().take(LONGEST_STORY),
        );
        let used = listed::<usize>(&reply, "used").ok()?;
        let used = (1..)
            .zip(hits)
            .filter(|(n, _)| used.contains(n))
            .map(|(_, hit)| hit.id.clone())
            .collect();
        (!text.is_empty()).then_some(Story { text, used, degraded: false })
    }
}

/// The best memory, then what it leads to, and so on. Only an edge earns a joining word.
fn ordered(hits: &[Hit], edges: &[Edge], locale: Locale) -> Story {
    let (mut story, mut left) =
        (Story { degraded: true, ..Story::default() }, Vec::from_iter(hits));
    while !left.is_empty() {
        let follows = |hit: &Hit| {
            let last = story.used.last()?;
            let edge = edges.iter().find(|edge| edge.touches(last) && edge.touches(&hit.id))?;
            Some(match (edge.relation, edge.from == *last) {
                (Relation::Causal, true) => "effect",
                (Relation::Causal, false) => "cause",
                (Relation::Sequence, true) => "later",
                (Relation::Sequence, false) => "earlier",
                (Relation::Preference, true) => "preferred",
                _ => "related",
            })
        };
        let (at, phrase) = left
            .iter()
            .enumerate()
            .find_map(|(at, hit)| Some((at, follows(hit)?)))
            .unwrap_or((0, "first"));
        let hit = left.remove(at);
        let gap = if story.text.is_empty() || locale == Locale::Zh { "" } else { " " };
        let longer = format!(
            "{}{gap}{}",
            story.text,
            PHRASES.say(locale, phrase, &[("text", told(hit, locale).into())])
        );
        if longer.chars().count() > LONGEST_STORY {
            break;
        }
        story.text = longer;
        story.used.push(hit.id.clone());
    }
    story
}

fn told(hit: &Hit, locale: Locale) -> String {
    let text = String::from_iter(
        hit.content.trim_end_matches(['.', '。', '!', '！']).chars().take(CHARS_TOLD),
    );
    let when = hit.until.map(|at| ("ended", at)).or(hit.timestamp.map(|at| ("dated", at)));
    let Some((phrase, at)) = when else { return text };
    PHRASES.say(locale, phrase, &[("text", text.into()), ("date", date_of(at).to_string().into())])
}
