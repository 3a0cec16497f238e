//! The record's own copies of what a listener has had forgotten.

use std::collections::HashSet;

use segue_domain::{Answer, Change, ProfileId};
use sqlx::types::Json;

use crate::{Library, Result};

impl Library {
    /// Removes the turns that made these `requests`, and from other turns all that came of these
    /// `memories`. Every summary goes, since a model may have worked them into any.
    pub async fn forget(
        &self,
        profile: ProfileId,
        requests: &[&str],
        memories: &HashSet<String>,
    ) -> Result<()> {
        let mut writing = self.write().await?;
        let shaped = sqlx::query_as(
            "SELECT t.id, answer FROM turns t JOIN conversations c ON c.id = conversation_id WHERE profile_id = ?
             AND EXISTS (SELECT 1 FROM json_each(answer, '$.plan.remembered') WHERE value->>'memory' IN (SELECT value FROM json_each(?)))",
        );
        let mut shaped: Vec<(i64, Json<Answer>)> =
            shaped.bind(profile.0).bind(Json(memories)).fetch_all(writing.db()).await?;
        for (_, Json(answer)) in &mut shaped {
            answer.plan.remembered.retain(|one| !memories.contains(&one.memory));
            answer.steps.clear();
            // A model may have quoted it.
            if answer.markdown {
                answer.reply.clear();
            }
        }
        writing
            .for_all(
                "UPDATE turns SET answer = value->1 FROM json_each(?1) WHERE turns.id = value->>0",
                &shaped,
            )
            .await?;
        let remove = sqlx::query(
            "DELETE FROM conversation_summaries WHERE conversation_id IN (SELECT id FROM conversations WHERE profile_id = ?1);
             DELETE FROM undo WHERE profile_id = ?1 AND reversal->'preference' NOT NULL;
             DELETE FROM turns WHERE request IN (SELECT value FROM json_each(?2))
                AND conversation_id IN (SELECT id FROM conversations WHERE profile_id = ?1);
             DELETE FROM conversations WHERE profile_id = ?1 AND id NOT IN (SELECT conversation_id FROM turns);
             UPDATE conversations SET title = (SELECT substr(request, 1, ?3) FROM turns WHERE conversation_id = conversations.id ORDER BY id)
             WHERE profile_id = ?1 AND name IS NULL",
        );
        remove
            .bind(profile.0)
            .bind(Json(requests))
            .bind(super::conversations::TITLE_CHARS as u32)
            .execute(writing.db())
            .await?;
        writing.commit_as(Change::Conversations).await?;
        // Old pages stay in the write-ahead log until it is cut.
        sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)").execute(&self.writer).await?;
        Ok(())
    }
}
