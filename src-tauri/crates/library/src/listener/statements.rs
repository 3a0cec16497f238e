//! Stated likes and dislikes. Which of them hold is worked out when one is written, so that a
//! request only reads.

use std::collections::{BTreeMap, BTreeSet};

use segue_domain::{
    Change, ConversationId, MessageId, ProfileId, Statement, Timestamp, Wish, fold,
};
use serde_json::json;
use sqlx::types::Json;

use super::{
    Said,
    messages::{self, fresh_uid},
    unmirrored::{self, News},
};
use crate::{
    Library, Result,
    store::{Writing, columns::word},
};

/// A statement as the record holds it.
#[derive(Debug, Clone, PartialEq)]
pub struct Stated {
    /// The id of the node that shows it in the memory graph.
    pub node: String,
    pub statement: Statement,
    pub since: Timestamp,
}

/// What a change to the memory graph means for the record.
#[derive(Debug, Clone)]
pub enum NodeEdit {
    /// The node was deleted, or no longer states anything.
    Removed {
        node: String,
    },
    Ended {
        node: String,
        at: Timestamp,
    },
    /// These take the place of whatever the node stated.
    Stated(Said),
}

impl Library {
    /// The statements about music that hold, the last said first.
    pub async fn statements(&self, profile: ProfileId) -> Result<Vec<Stated>> {
        let rows = sqlx::query_scalar(
            "SELECT json_group_array(json_array(node, json(body), since) ORDER BY place DESC, id DESC)
             FROM statements INDEXED BY statements_in_force WHERE profile_id = ? AND holds AND is_musical",
        );
        let Json(rows): Json<Vec<_>> = rows.bind(profile.0).fetch_one(&self.readers).await?;
        let stated = |(node, statement, since)| Stated { node, statement, since };
        Ok(rows.into_iter().map(stated).collect())
    }

    pub async fn edit_nodes(&self, profile: ProfileId, edits: &[NodeEdit]) -> Result<()> {
        let mut writing = self.write().await?;
        writing.require("profile", [profile.0]).await?;
        let mut edit = RecordEdit::new(&mut writing, profile);
        for one in edits {
            match one {
                NodeEdit::Removed { node } => edit.drop_node(node).await?,
                NodeEdit::Ended { node, at } => edit.end_node(node, *at).await?,
                NodeEdit::Stated(said) => {
                    edit.drop_node(said.node.as_deref().unwrap_or_default()).await?;
                    edit.add(said, None).await?;
                }
            }
        }
        edit.drop_empty_messages().await?;
        edit.finish().await?;
        writing.commit().await
    }
}

/// Changes to one profile's statements, within a transaction. [`Self::finish`] must follow them.
pub(super) struct RecordEdit<'a> {
    pub writing: &'a mut Writing,
    profile: ProfileId,
    /// The matters on which a statement has come or gone.
    pub matters: BTreeSet<String>,
    pub news: Vec<(News, String)>,
    /// Set to put statements before all that the record holds.
    pub place: Option<i64>,
}

/// What settling reads of a row.
#[derive(Debug, Clone, PartialEq, sqlx::FromRow)]
struct Row {
    id: i64,
    node: String,
    matter: String,
    stance: Option<String>,
    since: i64,
    ended_at: Option<i64>,
    until: Option<i64>,
    holds: bool,
}

impl<'a> RecordEdit<'a> {
    pub fn new(writing: &'a mut Writing, profile: ProfileId) -> Self {
        Self { writing, profile, matters: BTreeSet::new(), news: Vec::new(), place: None }
    }

    /// A message that the record already holds gains only the statements that it lacks.
    pub async fn add(
        &mut self,
        said: &Said,
        conversation: Option<ConversationId>,
    ) -> Result<MessageId> {
        let message = &said.message;
        let (id, is_new) =
            messages::insert(self.writing, self.profile, conversation, message).await?;
        if is_new && message.source.is_recalled() {
            self.news.push((News::Message, message.uid.clone()));
        }
        for clause in said.statements.chunk_by(|a, b| a.words == b.words) {
            let node = match &said.node {
                Some(node) => Some(node.clone()),
                None if message.source.is_recalled() => self.node_restated_by(clause).await?,
                None => None,
            };
            let node = node.unwrap_or_else(|| fresh_uid("m"));
            for statement in clause {
                self.insert(id, !is_new, &node, statement, message.at).await?;
            }
            self.news.push((News::Node, node));
        }
        Ok(id)
    }

    pub async fn drop_node(&mut self, node: &str) -> Result<()> {
        let drop = sqlx::query_scalar::<_, String>(
            "DELETE FROM statements WHERE profile_id = ? AND node = ? RETURNING matter",
        );
        self.matters
            .extend(drop.bind(self.profile.0).bind(node).fetch_all(self.writing.db()).await?);
        Ok(())
    }

    async fn end_node(&mut self, node: &str, at: Timestamp) -> Result<()> {
        let end = sqlx::query_scalar::<_, String>(
            "UPDATE statements SET ended_at = ? WHERE profile_id = ? AND node = ? RETURNING matter",
        );
        let end = end.bind(at.0).bind(self.profile.0).bind(node);
        self.matters.extend(end.fetch_all(self.writing.db()).await?);
        Ok(())
    }

    /// Deletes the messages that were kept only for statements which have gone.
    pub async fn drop_empty_messages(&mut self) -> Result<()> {
        let drop = sqlx::query(
            "DELETE FROM messages WHERE profile_id = ? AND source IN ('profile', 'tool', 'note')
             AND NOT EXISTS (SELECT 1 FROM statements WHERE message_id = messages.id)",
        );
        drop.bind(self.profile.0).execute(self.writing.db()).await?;
        Ok(())
    }

    /// Works out what now holds, and notes what the memory graph has to be told.
    pub async fn finish(mut self) -> Result<()> {
        if !self.matters.is_empty() {
            self.settle_matters().await?;
            let renew = sqlx::query("UPDATE profiles SET edition = random() WHERE id = ?");
            renew.bind(self.profile.0).execute(self.writing.db()).await?;
            self.writing.log(Change::Taste(self.profile));
        }
        if !self.news.is_empty() {
            self.writing.log(Change::Conversations);
        }
        unmirrored::add(self.writing, self.profile, &self.news).await
    }

    async fn insert(
        &mut self,
        message: MessageId,
        only_if_lacking: bool,
        node: &str,
        statement: &Statement,
        since: Timestamp,
    ) -> Result<()> {
        let matter = matter_of(statement);
        let insert = sqlx::query(
            "INSERT INTO statements (profile_id, message_id, node, matter, place, stance, is_musical, body, since)
             SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9
             WHERE NOT (?10 AND EXISTS (
                 SELECT 1 FROM statements INDEXED BY statements_by_message WHERE message_id = ?2 AND matter = ?4))",
        );
        let insert = insert
            .bind(self.profile.0)
            .bind(message.0)
            .bind(node)
            .bind(&matter)
            .bind(self.place.unwrap_or(message.0.into()))
            .bind(statement.stance.map(word))
            .bind(statement.wish.is_some() || statement.is_note)
            .bind(Json(statement))
            .bind(since.0)
            .bind(only_if_lacking);
        insert.execute(self.writing.db()).await?;
        self.matters.insert(matter);
        Ok(())
    }

    /// The node of an earlier message that says just what this clause says, and has not been ended.
    async fn node_restated_by(&mut self, clause: &[Statement]) -> Result<Option<String>> {
        let stances: BTreeMap<_, _> =
            clause.iter().map(|one| (matter_of(one), one.stance.map(word))).collect();
        let mut nodes = BTreeSet::new();
        for (matter, stance) in &stances {
            let last = sqlx::query_scalar(
                "SELECT iif(stance IS ?3 AND ended_at IS NULL AND source IN ('talk', 'added'), node, NULL)
                 FROM statements s CROSS JOIN messages m ON m.id = message_id
                 WHERE s.profile_id = ?1 AND matter = ?2 ORDER BY place DESC, s.id DESC LIMIT 1",
            );
            let last = last.bind(self.profile.0).bind(matter).bind(stance);
            let last: Option<Option<String>> = last.fetch_optional(self.writing.db()).await?;
            nodes.insert(last.flatten());
        }
        let Some(Some(node)) = nodes.pop_first().filter(|_| nodes.is_empty()) else {
            return Ok(None);
        };
        let matters = sqlx::query_scalar(
            "SELECT count(DISTINCT matter) FROM statements INDEXED BY statements_by_node
             WHERE profile_id = ? AND node = ?",
        );
        let matters = matters.bind(self.profile.0).bind(&node);
        let matters: u32 = matters.fetch_one(self.writing.db()).await?;
        Ok((matters as usize == stances.len()).then_some(node))
    }

    async fn settle_matters(&mut self) -> Result<()> {
        let rows = sqlx::query_as(
            "SELECT id, node, matter, stance, since, ended_at, until, holds FROM statements
             WHERE profile_id = ? AND matter IN (SELECT value FROM json_each(?)) ORDER BY matter, place, id",
        );
        let rows = rows.bind(self.profile.0).bind(Json(&self.matters));
        let rows: Vec<Row> = rows.fetch_all(self.writing.db()).await?;
        let mut changed = Vec::new();
        for on_one_matter in rows.chunk_by(|a, b| a.matter == b.matter) {
            for (row, (until, holds)) in on_one_matter.iter().zip(settle(on_one_matter)) {
                if until != row.until {
                    self.news.push((News::Node, row.node.clone()));
                }
                if (until, holds) != (row.until, row.holds) {
                    changed.push((row.id, until, holds));
                }
            }
        }
        let update = "UPDATE statements SET until = value->>1, holds = value->>2
            FROM json_each(?1) WHERE statements.id = value->>0";
        self.writing.for_all(update, &changed).await
    }
}

/// For the rows on one matter, in the order said: when each was contradicted or ended, and whether
/// it is the one that holds.
fn settle(rows: &[Row]) -> Vec<(Option<i64>, bool)> {
    let mut settled = Vec::new();
    let mut contradicted = None;
    let mut later: Option<&Row> = None;
    for row in rows.iter().rev() {
        if let Some(later) = later.filter(|later| later.stance != row.stance) {
            contradicted = Some(later.since);
        }
        contradicted = row.ended_at.or(contradicted);
        let holds = later.is_none() && row.stance.is_some() && row.ended_at.is_none();
        settled.push((contradicted, holds));
        later = Some(row);
    }
    settled.reverse();
    settled
}

/// Equal for two statements of which only one can hold. It is stored, so its form cannot change.
pub(super) fn matter_of(statement: &Statement) -> String {
    let name = fold::identity(&statement.name);
    let subject = match &statement.wish {
        None if statement.is_note => json!(["note", name]),
        None => json!(["words", name]),
        Some(Wish::Artist { name, .. }) => json!(["artist", fold::identity(name)]),
        Some(Wish::Concept { id, .. }) => json!(["concept", id]),
        Some(Wish::Title { tracks, name } | Wish::Work { tracks, name }) => {
            json!(["title", fold::identity(name), tracks.iter().min()])
        }
        Some(wish) => json!(wish),
    };
    let situation = statement.situation.as_ref().map(|situation| match &situation.concepts[..] {
        [] => json!(fold::identity(&situation.words)),
        concepts => json!(BTreeSet::from_iter(concepts)),
    });
    json!([subject, situation, statement.person.as_deref().map(fold::identity)]).to_string()
}
