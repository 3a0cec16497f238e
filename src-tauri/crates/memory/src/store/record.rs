//! The record: turns and notes, and what is read straight from it.

use segue_domain::Timestamp;
use serde_json::json;

use super::{Actor, Edit, Space};
use crate::{
    Error, Node, Note, Result, Role, Turn,
    error::{check_text, refuse},
    graph::{Item, When, fresh_id},
    now,
    period::Period,
    upkeep::{TRIES, rules},
    words::split_speaker,
};

pub(crate) const LONGEST_TURN: usize = 1_000_000;
const MOST_MESSAGES: usize = 20_000;
const LONGEST_TITLE: usize = 500;

#[derive(Debug, Default, Clone)]
pub struct Message {
    pub content: String,
    pub by_assistant: bool,
    /// `None` for now.
    pub timestamp: Option<Timestamp>,
}

impl Space {
    /// Keeps the messages, and at once the likes and dislikes that they state. A paused space keeps
    /// nothing, and nor does a `request` that came before. Returns whether they were kept.
    pub async fn record(
        &self,
        session: &str,
        request: Option<&str>,
        messages: Vec<Message>,
    ) -> Result<bool> {
        if messages.len() > MOST_MESSAGES {
            return refuse(format!("at most {MOST_MESSAGES} messages can be added at once"));
        }
        let mut turns = Vec::new();
        for Message { content, by_assistant, timestamp } in
            messages.into_iter().filter(|it| !it.content.trim().is_empty())
        {
            check_text("a message", &content, LONGEST_TURN)?;
            let timestamp = timestamp.unwrap_or_else(now);
            turns.push(Turn {
                id: fresh_id("turn:"),
                content,
                timestamp,
                session: session.into(),
                by_assistant,
            });
        }
        if let Some(keeper) = &self.keeper {
            return keeper.record(turns).await.map_err(Error::Owner);
        }
        let spoken = Vec::from_iter(turns.iter().filter(|turn| !turn.by_assistant));
        let texts = spoken.iter().map(|turn| split_speaker(&turn.content).1.to_owned());
        let read = self.mind.statements(texts.collect()).await.map_err(Error::Mind)?;
        let mut stated = Vec::new();
        for (turn, statements) in spoken.into_iter().zip(&read) {
            stated.extend(
                statements.chunk_by(|a, b| a.words == b.words).map(|clause| (turn, clause)),
            );
        }

        let mut writing = self.write().await?;
        if self.options().await?.paused {
            return Ok(false);
        }
        if let Some(request) = request {
            let claim = sqlx::query("INSERT OR IGNORE INTO requests VALUES (?, ?)")
                .bind(writing.space)
                .bind(request);
            if claim.execute(writing.db()).await?.rows_affected() == 0 {
                return Ok(false);
            }
        }
        writing.put_items(&Vec::from_iter(turns.iter().cloned().map(Item::Turn)), TRIES).await?;
        if !stated.is_empty() {
            let index = self.index().await?;
            writing.edit(&index, Actor::Rules, &rules::capture(&index, &stated)).await?;
        }
        writing.commit().await?;
        Ok(true)
    }

    /// Returns the note's id, and whether the same note was already here.
    pub async fn add_note(&self, note: Note) -> Result<(String, bool)> {
        let Note { title, text, observed_at, source_hint, fidelity, tags } = note;
        check_text("a note's title", &title, LONGEST_TITLE)?;
        let timestamp = match observed_at {
            None => now(),
            Some(When::Milliseconds(at)) => Timestamp(at),
            Some(When::Written(words)) => match (
                words.parse::<jiff::Timestamp>(),
                Period::named_in(&words.replace('T', " "), now()),
            ) {
                (Ok(at), _) => Timestamp(at.as_millisecond()),
                (_, Some(period)) => period.span.start,
                _ => return refuse(format!("\"{words}\" is not a date; write one as 2026-03-14")),
            },
        };
        let details = [
            ("channel", json!("note")),
            ("title", json!(title)),
            ("tags", json!(tags)),
            ("fidelity", json!(fidelity)),
        ];
        let node = Node {
            timestamp: Some(timestamp),
            source_ref: source_hint,
            metadata: details
                .into_iter()
                .filter(|(_, value)| !value.is_null())
                .map(|(name, value)| (name.into(), value))
                .collect(),
            ..Node::new(Role::Thing, &text)
        };
        let (mut writing, index) = (self.write().await?, self.index().await?);
        let is_same = |old: &&Node| {
            old.is_note()
                && old.is_active()
                && old.content == node.content
                && old.detail("title") == title
        };
        if let Some(old) = index.nodes().find(is_same) {
            return Ok((old.id.clone(), true));
        }
        writing.edit(&index, Actor::Tool, &[Edit::Put(node.clone())]).await?;
        writing.commit().await?;
        Ok((node.id, false))
    }
}
