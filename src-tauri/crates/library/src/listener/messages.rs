//! The record of what a listener said, word for word.

use std::hash::{BuildHasher, RandomState};

use segue_domain::{ConversationId, MessageId, ProfileId, Statement, Timestamp};
use serde::{Deserialize, Serialize};

use super::statements::RecordEdit;
use crate::{
    Error, Library, Result,
    store::{
        Writing,
        columns::{from_word, now, word},
    },
};

/// How a message reached Segue.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// A request in a conversation.
    Talk,
    /// A request that only its conversation shows, and that is never recalled: an edited plan.
    Aside,
    /// Given to the memory, by the listener or by another program.
    Added,
    /// A change on the Profile page.
    Profile,
    /// The `remember` tool.
    Tool,
    /// A node that was written into the memory graph, or imported.
    Note,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Message {
    /// Its id in the memory graph and in backups. It is never reused.
    pub uid: String,
    pub source: Source,
    pub text: String,
    pub at: Timestamp,
    /// The conversation's id, or another program's name for its session.
    pub session: String,
    pub by_assistant: bool,
}

/// A message, and the statements that were read in it.
#[derive(Debug, Clone)]
pub struct Said {
    pub message: Message,
    pub statements: Vec<Statement>,
    /// The node that shows the statements. `None` gives each clause one.
    pub node: Option<String>,
}

pub(super) const MESSAGE_COLUMNS: &str = "m.uid, m.source, m.text, m.at, coalesce(CAST(m.conversation_id AS TEXT), m.session), m.by_assistant";
pub(super) type MessageRow = (String, String, String, i64, String, bool);

impl Source {
    /// Whether the memory graph holds such a message itself, and not only what it states.
    pub fn is_recalled(self) -> bool {
        matches!(self, Self::Talk | Self::Added)
    }
}

impl Message {
    /// A message that the listener gives now.
    pub fn new(source: Source, text: &str) -> Self {
        Self {
            uid: fresh_uid("turn:"),
            source,
            text: text.into(),
            at: now(),
            session: String::new(),
            by_assistant: false,
        }
    }

    pub(super) fn from_row(row: MessageRow) -> Result<Self> {
        let (uid, source, text, at, session, by_assistant) = row;
        Ok(Self { uid, source: from_word(source)?, text, at: Timestamp(at), session, by_assistant })
    }
}

impl Said {
    pub fn new(source: Source, text: &str, statements: Vec<Statement>) -> Self {
        Self { message: Message::new(source, text), statements, node: None }
    }
}

impl Library {
    /// Stores messages that belong to no conversation, all or none. While memory is paused, only
    /// what the listener edits by hand is stored; anything else returns `None`.
    pub async fn keep(&self, profile: ProfileId, said: &[Said]) -> Result<Option<Vec<MessageId>>> {
        let mut writing = self.write().await?;
        let is_by_hand = said.iter().all(|one| one.message.source == Source::Profile);
        if is_paused(&mut writing, profile).await? && !is_by_hand {
            return Ok(None);
        }
        let mut edit = RecordEdit::new(&mut writing, profile);
        let mut ids = Vec::new();
        for one in said {
            ids.push(edit.add(one, None).await?);
        }
        edit.finish().await?;
        writing.commit().await?;
        Ok(Some(ids))
    }

    /// The requests that are kept in conversations and are not in the memory graph.
    pub async fn asides(&self, profile: ProfileId) -> Result<Vec<Message>> {
        let sql = format!(
            "SELECT {MESSAGE_COLUMNS} FROM messages m WHERE profile_id = ? AND source = 'aside' ORDER BY id"
        );
        let rows = sqlx::query_as(sqlx::AssertSqlSafe(sql)).bind(profile.0);
        rows.fetch_all(&self.readers).await?.into_iter().map(Message::from_row).collect()
    }
}

/// Fails if there is no such profile.
pub(super) async fn is_paused(writing: &mut Writing, profile: ProfileId) -> Result<bool> {
    let paused = sqlx::query_scalar("SELECT paused FROM profiles WHERE id = ?").bind(profile.0);
    let paused = paused.fetch_optional(writing.db()).await?;
    paused.ok_or(Error::NotFound { what: "profile", id: profile.0 })
}

/// Returns the message's id, and whether it is new.
pub(super) async fn insert(
    writing: &mut Writing,
    profile: ProfileId,
    conversation: Option<ConversationId>,
    message: &Message,
) -> Result<(MessageId, bool)> {
    let known = sqlx::query_as("SELECT id, profile_id FROM messages WHERE uid = ?");
    let known: Option<(u32, u32)> = known.bind(&message.uid).fetch_optional(writing.db()).await?;
    let uid = match known {
        Some((id, owner)) if owner == profile.0 => return Ok((MessageId(id), false)),
        // One profile's export was imported into another.
        Some(_) => fresh_uid("turn:"),
        None => message.uid.clone(),
    };
    let insert = sqlx::query_scalar(
        "INSERT INTO messages (uid, profile_id, conversation_id, source, session, by_assistant, at, text)
         VALUES (?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
    );
    let insert = insert
        .bind(uid)
        .bind(profile.0)
        .bind(conversation.map(|id| id.0))
        .bind(word(message.source))
        .bind(&message.session)
        .bind(message.by_assistant)
        .bind(message.at.0)
        .bind(&message.text);
    Ok((MessageId(insert.fetch_one(writing.db()).await?), true))
}

pub(super) fn fresh_uid(prefix: &str) -> String {
    format!("{prefix}{:014x}", RandomState::new().hash_one(prefix) >> 8)
}
