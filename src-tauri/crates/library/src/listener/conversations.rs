//! Conversations, kept so that they can be reopened and followed up.

use segue_domain::{Answer, Change, ConversationId, ProfileId, Timestamp};
use serde::Serialize;
use specta::Type;
use sqlx::types::Json;

use crate::{
    Library, Result,
    store::columns::{self, now},
};

/// A title is the start of the first request.
pub(super) const TITLE_CHARS: usize = 120;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Conversation {
    pub id: ConversationId,
    pub title: String,
    pub turns: u32,
    pub updated_at: Timestamp,
}

/// The answer is as it was given: its tracks' likes and availability may have changed since.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Turn {
    pub request: String,
    pub answer: Answer,
    pub at: Timestamp,
}

impl Library {
    /// The latest first.
    pub async fn conversations(&self, profile: ProfileId) -> Result<Vec<Conversation>> {
        let rows = sqlx::query_as(
            "SELECT id, title, (SELECT count(*) FROM turns WHERE conversation_id = c.id), updated_at
             FROM conversations c WHERE profile_id = ? ORDER BY updated_at DESC, id DESC",
        );
        let rows = rows.bind(profile.0).fetch_all(&self.readers).await?.into_iter();
        let conversations = rows.map(|(id, title, turns, updated_at)| Conversation {
            id: ConversationId(id),
            title,
            turns,
            updated_at: Timestamp(updated_at),
        });
        Ok(conversations.collect())
    }

    pub async fn create_conversation(
        &self,
        profile: ProfileId,
        title: &str,
    ) -> Result<ConversationId> {
        self.begin_conversation(profile, None, title).await
    }

    pub async fn find_conversation(
        &self,
        profile: ProfileId,
        name: &str,
    ) -> Result<Option<ConversationId>> {
        let id =
            sqlx::query_scalar("SELECT id FROM conversations WHERE profile_id = ? AND name = ?");
        let id = id.bind(profile.0).bind(name.trim()).fetch_optional(&self.readers).await?;
        Ok(id.map(ConversationId))
    }

    /// Makes the conversation if it is new.
    pub async fn conversation_named(
        &self,
        profile: ProfileId,
        name: &str,
    ) -> Result<ConversationId> {
        let name = columns::name("conversation's name", name)?;
        match self.find_conversation(profile, name).await? {
            Some(id) => Ok(id),
            None => self.begin_conversation(profile, Some(name), name).await,
        }
    }

    pub async fn add_turn(&self, id: ConversationId, request: &str, answer: &Answer) -> Result<()> {
        let mut writing = self.write().await?;
        writing.require("conversation", [id.0]).await?;
        let add = sqlx::query(
            "INSERT INTO turns (conversation_id, at, request, answer) VALUES (?1, ?2, ?3, ?4);
             UPDATE conversations SET updated_at = ?2 WHERE id = ?1",
        );
        add.bind(id.0).bind(now().0).bind(request).bind(Json(answer)).execute(writing.db()).await?;
        writing.commit_as(Change::Conversations).await
    }

    /// Oldest first.
    pub async fn turns(&self, id: ConversationId) -> Result<Vec<Turn>> {
        self.last_turns(id, u32::MAX).await
    }

    /// The last `count`, oldest first.
    pub async fn last_turns(&self, id: ConversationId, count: u32) -> Result<Vec<Turn>> {
        let rows = sqlx::query_as(
            "SELECT request, answer, at FROM turns WHERE conversation_id = ? ORDER BY id DESC LIMIT ?",
        );
        let rows = rows.bind(id.0).bind(count).fetch_all(&self.readers).await?.into_iter().rev();
        Ok(rows
            .map(|(request, Json(answer), at)| Turn { request, answer, at: Timestamp(at) })
            .collect())
    }

    /// How many of its first turns have been summarised, and the summary.
    pub async fn summary(&self, id: ConversationId) -> Result<Option<(u32, String)>> {
        let find = sqlx::query_as(
            "SELECT turns, summary FROM conversation_summaries WHERE conversation_id = ?",
        );
        Ok(find.bind(id.0).fetch_optional(&self.readers).await?)
    }

    pub async fn set_summary(&self, id: ConversationId, turns: u32, summary: &str) -> Result<()> {
        let mut writing = self.write().await?;
        let set = sqlx::query(
            "REPLACE INTO conversation_summaries SELECT id, ?, ? FROM conversations WHERE id = ?",
        );
        set.bind(turns).bind(summary).bind(id.0).execute(writing.db()).await?;
        writing.commit().await
    }

    pub async fn delete_conversation(&self, id: ConversationId) -> Result<()> {
        let mut writing = self.write().await?;
        writing.require("conversation", [id.0]).await?;
        sqlx::query("DELETE FROM conversations WHERE id = ?")
            .bind(id.0)
            .execute(writing.db())
            .await?;
        writing.commit_as(Change::Conversations).await
    }

    async fn begin_conversation(
        &self,
        profile: ProfileId,
        name: Option<&str>,
        title: &str,
    ) -> Result<ConversationId> {
        let title: String = title.trim().chars().take(TITLE_CHARS).collect();
        let mut writing = self.write().await?;
        writing.require("profile", [profile.0]).await?;
        let begin = sqlx::query_scalar(
            "INSERT INTO conversations (profile_id, name, title, updated_at) VALUES (?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET name = name RETURNING id",
        );
        let begin = begin.bind(profile.0).bind(name).bind(title).bind(now().0);
        let id = begin.fetch_one(writing.db()).await?;
        writing.commit_as(Change::Conversations).await?;
        Ok(ConversationId(id))
    }
}
