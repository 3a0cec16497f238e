//! What the memory graph has yet to be told of the record. A write notes it here, in its own
//! transaction, so a request never waits for the graph, and a crash loses nothing.

use std::collections::BTreeSet;

use segue_domain::{ProfileId, Statement, Timestamp};
use serde::Serialize;
use sqlx::{AssertSqlSafe, types::Json};

use super::{
    Message, Source,
    messages::{MESSAGE_COLUMNS, MessageRow},
};
use crate::{Library, Result, store::Writing};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum News {
    Message,
    Node,
    Gone,
}

#[derive(Debug, Default)]
pub struct Unmirrored {
    /// What to pass to [`Library::mark_mirrored`].
    pub last: i64,
    /// In the order said, each with whether the graph has never had it.
    pub messages: Vec<(Message, bool)>,
    /// Every row of each node that is new or has changed, in the order said.
    pub statements: Vec<MirroredStatement>,
    /// The ids of messages and nodes that have been removed.
    pub gone: Vec<String>,
}

#[derive(Debug)]
pub struct MirroredStatement {
    pub node: String,
    pub statement: Statement,
    /// The `uid` of its message.
    pub message: String,
    pub source: Source,
    pub since: Timestamp,
    pub until: Option<Timestamp>,
}

impl Library {
    pub async fn has_unmirrored(&self, profile: ProfileId) -> Result<bool> {
        let any =
            sqlx::query_scalar("SELECT EXISTS (SELECT 1 FROM unmirrored WHERE profile_id = ?)");
        Ok(any.bind(profile.0).fetch_one(&self.readers).await?)
    }

    pub async fn unmirrored(&self, profile: ProfileId) -> Result<Unmirrored> {
        let mut reading = self.readers.begin().await?;
        let waiting =
            sqlx::query_as("SELECT no, kind, uid FROM unmirrored WHERE profile_id = ? ORDER BY no");
        let waiting: Vec<(i64, String, String)> =
            waiting.bind(profile.0).fetch_all(&mut *reading).await?;
        let ids = |kinds: &[&str]| -> BTreeSet<String> {
            let rows = waiting.iter().filter(|(_, kind, _)| kinds.contains(&kind.as_str()));
            rows.map(|(.., uid)| uid.clone()).collect()
        };
        let messages = sqlx::query_as(AssertSqlSafe(format!(
            "SELECT {MESSAGE_COLUMNS} FROM messages m WHERE uid IN (SELECT value FROM json_each(?)) ORDER BY id"
        )));
        let messages = messages.bind(Json(ids(&["message", "old_message"])));
        let messages: Vec<MessageRow> = messages.fetch_all(&mut *reading).await?;
        let rows = sqlx::query_scalar(
            "SELECT json_group_array(json_array(node, json(body), uid, source, since, until) ORDER BY place, s.id)
             FROM statements s CROSS JOIN messages m ON m.id = message_id
             WHERE s.profile_id = ? AND node IN (SELECT value FROM json_each(?))",
        );
        let rows = rows.bind(profile.0).bind(Json(ids(&["node"])));
        let Json(rows): Json<Vec<_>> = rows.fetch_one(&mut *reading).await?;

        let new = ids(&["message"]);
        let messages = messages.into_iter().map(|row| {
            let is_new = new.contains(&row.0);
            Ok((Message::from_row(row)?, is_new))
        });
        let statements =
            rows.into_iter().map(|(node, statement, message, source, since, until)| {
                MirroredStatement { node, statement, message, source, since, until }
            });
        Ok(Unmirrored {
            last: waiting.last().map_or(0, |(no, ..)| *no),
            messages: messages.collect::<Result<_>>()?,
            statements: statements.collect(),
            gone: ids(&["gone"]).into_iter().collect(),
        })
    }

    pub async fn mark_mirrored(&self, profile: ProfileId, last: i64) -> Result<()> {
        let mut writing = self.write().await?;
        let done = sqlx::query("DELETE FROM unmirrored WHERE profile_id = ? AND no <= ?");
        done.bind(profile.0).bind(last).execute(writing.db()).await?;
        writing.commit().await
    }

    /// Notes the whole record, for a graph that has none of it.
    pub async fn mark_unmirrored(&self, profile: ProfileId) -> Result<()> {
        let mut writing = self.write().await?;
        let mark = sqlx::query(
            "INSERT INTO unmirrored (profile_id, kind, uid)
             SELECT ?1, 'old_message', uid FROM messages WHERE profile_id = ?1 AND source IN ('talk', 'added')
             UNION ALL SELECT DISTINCT ?1, 'node', node FROM statements WHERE profile_id = ?1",
        );
        mark.bind(profile.0).execute(writing.db()).await?;
        writing.commit().await
    }
}

pub(super) async fn add(
    writing: &mut Writing,
    profile: ProfileId,
    news: &[(News, String)],
) -> Result<()> {
    let distinct = BTreeSet::from_iter(news);
    let rows = Vec::from_iter(distinct.into_iter().map(|(kind, uid)| (profile, kind, uid)));
    let add = "INSERT INTO unmirrored (profile_id, kind, uid)
        SELECT value->>0, value->>1, value->>2 FROM jsonb_each(?1)";
    writing.for_all(add, &rows).await
}
