//! Removes messages and statements from the record, with all that names them as its source.

mod answers;
mod saved;

use std::collections::BTreeSet;

use segue_domain::{Change, ConversationId, Erasure, MessageId, ProfileId, Statement};
use sqlx::{AssertSqlSafe, types::Json};

use super::{conversations::TITLE, statements::RecordEdit, unmirrored::News};
use crate::{Library, Result, store::Writing};

/// What a removal takes from the record.
#[derive(Debug, Default, Clone)]
pub struct Removed {
    /// The messages that go or are shortened.
    pub messages: Vec<RemovedMessage>,
    pub statements: Vec<Statement>,
    /// The titles of the conversations that are left with no turn, and go.
    pub conversations: Vec<String>,
    /// The titles of journeys that keep their tracks, and lose their words.
    pub journeys: Vec<String>,
    /// The names of collections that do likewise.
    pub collections: Vec<String>,
    /// How many other answers lose what they took from it.
    pub answers: u32,
}

#[derive(Debug, Clone, sqlx::FromRow)]
pub struct RemovedMessage {
    id: u32,
    conversation_id: Option<u32>,
    pub uid: String,
    /// Its id in a copy of the library that was made before schema 5.
    pub earlier_uid: String,
    pub text: String,
    /// The listener wrote it as a message, and not as a preference or a node.
    pub is_listed: bool,
}

impl Library {
    /// What [`Self::remove`] would take. It changes nothing.
    pub async fn preview_removal(&self, profile: ProfileId, erasure: &Erasure) -> Result<Removed> {
        remove(&mut self.write().await?, profile, erasure).await
    }

    pub async fn remove(&self, profile: ProfileId, erasure: &Erasure) -> Result<()> {
        let mut writing = self.write().await?;
        remove(&mut writing, profile, erasure).await?;
        writing.commit().await
    }

    /// Takes back a message that a tool wrote.
    pub(super) async fn retract_message(&self, profile: ProfileId, id: MessageId) -> Result<()> {
        let uid = sqlx::query_scalar("SELECT uid FROM messages WHERE id = ?").bind(id.0);
        let uid: Option<String> = uid.fetch_optional(&self.readers).await?;
        self.remove(profile, &Erasure::of(uid)).await
    }

    /// The `uid` of each message of one of the profile's conversations.
    pub async fn messages_in(&self, profile: ProfileId, id: ConversationId) -> Result<Vec<String>> {
        let uids = sqlx::query_scalar(
            "SELECT uid FROM messages WHERE conversation_id = ? AND profile_id = ?",
        );
        Ok(uids.bind(id.0).bind(profile.0).fetch_all(&self.readers).await?)
    }

    /// The `uid` of each message that shares a conversation with any of these.
    pub async fn messages_beside(&self, uids: &BTreeSet<String>) -> Result<Vec<String>> {
        let beside = sqlx::query_scalar(
            "SELECT uid FROM messages WHERE conversation_id IN (
                 SELECT conversation_id FROM messages WHERE uid IN (SELECT value FROM json_each(?)))",
        );
        Ok(beside.bind(Json(uids)).fetch_all(&self.readers).await?)
    }
}

async fn remove(writing: &mut Writing, profile: ProfileId, erasure: &Erasure) -> Result<Removed> {
    let messages = messages_reached(writing, profile, erasure).await?;
    let reached: Vec<_> = messages.iter().map(|message| message.id).collect();
    let is_gone = |message: &&RemovedMessage| {
        erasure.gone.contains(&message.uid) || !erasure.shortened.contains_key(&message.uid)
    };
    let gone: Vec<_> = messages.iter().filter(is_gone).collect();
    let gone_ids: Vec<_> = gone.iter().map(|message| message.id).collect();

    let rows = sqlx::query_as(
        "DELETE FROM statements WHERE profile_id = ?1 AND (
             message_id IN (SELECT value FROM json_each(?2)) OR node IN (SELECT value FROM json_each(?3)))
         RETURNING node, matter, body",
    );
    let rows = rows.bind(profile.0).bind(Json(&gone_ids)).bind(Json(&erasure.gone));
    let rows: Vec<(String, String, Json<Statement>)> = rows.fetch_all(writing.db()).await?;
    let nodes: BTreeSet<_> = rows.iter().map(|(node, ..)| node.clone()).collect();

    let memories = nodes.iter().chain(&erasure.gone).chain(erasure.shortened.keys());
    let answers =
        answers::cleanse(writing, profile, &reached, &memories.cloned().collect()).await?;
    let journeys = saved::cleanse_journeys(writing, &answers.sources).await?;
    let collections = saved::cleanse_collections(writing, &answers).await?;
    let conversations = drop_turns(writing, &messages).await?;
    let shortened =
        Vec::from_iter(erasure.shortened.iter().map(|(uid, left)| (profile, uid, left)));
    let shorten = "UPDATE messages SET text = value->>2
        FROM json_each(?1) WHERE profile_id = value->>0 AND uid = value->>1";
    writing.for_all(shorten, &shortened).await?;
    writing
        .for_all("DELETE FROM messages WHERE id IN (SELECT value FROM json_each(?1))", &gone_ids)
        .await?;

    let emptied = sqlx::query_scalar(
        "SELECT value FROM json_each(?2)
         WHERE NOT EXISTS (SELECT 1 FROM statements WHERE profile_id = ?1 AND node = value)",
    );
    let emptied: Vec<String> =
        emptied.bind(profile.0).bind(Json(&nodes)).fetch_all(writing.db()).await?;
    // A summary that is being written is not kept once the edition has changed.
    let renew = sqlx::query("UPDATE profiles SET edition = random() WHERE id = ?");
    renew.bind(profile.0).execute(writing.db()).await?;
    writing.log(Change::Conversations);
    let mut edit = RecordEdit::new(writing, profile);
    edit.matters.extend(rows.iter().map(|(_, matter, _)| matter.clone()));
    edit.news.extend(nodes.into_iter().map(|node| (News::Node, node)));
    edit.news.extend(emptied.into_iter().map(|node| (News::Gone, node)));
    edit.news.extend(gone.iter().map(|message| (News::Gone, message.uid.clone())));
    edit.drop_empty_messages().await?;
    edit.finish().await?;

    let statements = rows.into_iter().map(|(.., Json(statement))| statement).collect();
    Ok(Removed {
        messages,
        statements,
        conversations,
        journeys,
        collections,
        answers: answers.changed,
    })
}

/// The messages that the erasure names, and those that tools wrote in answer to the ones that go.
async fn messages_reached(
    writing: &mut Writing,
    profile: ProfileId,
    erasure: &Erasure,
) -> Result<Vec<RemovedMessage>> {
    let find = sqlx::query_as(
        "SELECT id, conversation_id, uid, printf('turn:%x-%x', at, id) AS earlier_uid, text,
             source IN ('talk', 'aside', 'added') AS is_listed
         FROM messages WHERE profile_id = ?1 AND (
             uid IN (SELECT value FROM json_each(?2) UNION SELECT key FROM json_each(?3))
             OR within IN (SELECT id FROM messages WHERE uid IN (SELECT value FROM json_each(?2))))
         ORDER BY id",
    );
    let find = find.bind(profile.0).bind(Json(&erasure.gone)).bind(Json(&erasure.shortened));
    Ok(find.fetch_all(writing.db()).await?)
}

/// Deletes the messages' turns, and the conversations that then have none. Returns their titles.
async fn drop_turns(writing: &mut Writing, messages: &[RemovedMessage]) -> Result<Vec<String>> {
    let ids = Vec::from_iter(messages.iter().map(|message| message.id));
    let conversations =
        Vec::from_iter(messages.iter().filter_map(|message| message.conversation_id));
    let emptied = sqlx::query_as(AssertSqlSafe(format!(
        "SELECT id, {TITLE} FROM conversations c WHERE id IN (SELECT value FROM json_each(?1)) AND NOT EXISTS (
             SELECT 1 FROM turns WHERE conversation_id = c.id AND message_id NOT IN (SELECT value FROM json_each(?2)))"
    )));
    let emptied = emptied.bind(Json(&conversations)).bind(Json(&ids));
    let emptied: Vec<(u32, String)> = emptied.fetch_all(writing.db()).await?;
    let (emptied, titles): (Vec<_>, Vec<_>) = emptied.into_iter().unzip();
    let drop = sqlx::query(
        "DELETE FROM turns WHERE message_id IN (SELECT value FROM json_each(?));
         DELETE FROM conversation_summaries WHERE conversation_id IN (SELECT value FROM json_each(?));
         DELETE FROM conversations WHERE id IN (SELECT value FROM json_each(?))",
    );
    drop.bind(Json(ids))
        .bind(Json(conversations))
        .bind(Json(emptied))
        .execute(writing.db())
        .await?;
    Ok(titles)
}
