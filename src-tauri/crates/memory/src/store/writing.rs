//! A write transaction on one space, and the edits that every change to its graph is made of.

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use specta::Type;
use sqlx::{Sqlite, SqliteConnection, Transaction, types::Json};

use super::Space;
use crate::{Edge, Error, Keeper, Node, NodeChange, Result, graph::Item, index::Index, now};

/// The log keeps this many operations for each space.
const OPERATIONS_KEPT: u32 = 500;
const NAMED_IN_SUMMARY: usize = 3;
const SUMMARY_CHARS: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Actor {
    Listener,
    Rules,
    Model,
    Import,
    /// Another program.
    Tool,
    Undo,
    Forget,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Edit {
    Put(Node),
    /// With its edges.
    Drop(String),
    Join(Edge),
    Part(Edge),
}

/// What an operation did.
#[derive(Debug, Default, Clone, Serialize, Deserialize, Type)]
pub struct Summary {
    pub created: u32,
    pub changed: u32,
    pub ended: u32,
    pub removed: u32,
    pub edges: u32,
    /// The first few nodes' words.
    pub about: Vec<String>,
}

/// Dropped without [`Writing::commit`], it leaves no trace.
pub(crate) struct Writing {
    transaction: Transaction<'static, Sqlite>,
    pub space: i64,
    pub revision: i64,
    keeper: Option<Arc<dyn Keeper>>,
}

impl Space {
    /// Nothing else can change the database while this is open.
    pub(crate) async fn write(&self) -> Result<Writing> {
        let mut transaction =
            self.memory.pools().await?.writer.begin_with("BEGIN IMMEDIATE").await?;
        let tick =
            sqlx::query_scalar("UPDATE clock SET revision = revision + 1 RETURNING revision");
        let revision: i64 = tick.fetch_one(&mut *transaction).await?;
        let touch = sqlx::query_scalar(
            "INSERT INTO spaces (key, revision, erased) VALUES (?1, ?2, ?2)
             ON CONFLICT DO UPDATE SET revision = ?2 RETURNING no",
        );
        let space =
            touch.bind(self.stored_key()).bind(revision).fetch_one(&mut *transaction).await?;
        Ok(Writing { transaction, space, revision, keeper: self.keeper.clone() })
    }
}

impl Writing {
    pub fn db(&mut self) -> &mut SqliteConnection {
        &mut self.transaction
    }

    pub async fn commit(self) -> Result<()> {
        Ok(self.transaction.commit().await?)
    }

    /// Applies `edits` to the graph that `index` holds, and logs them as one operation, whose number
    /// it returns.
    pub async fn edit(
        &mut self,
        index: &Index,
        actor: Actor,
        edits: &[Edit],
    ) -> Result<Option<u32>> {
        let (undo, summary) = self.apply(index, edits).await?;
        if undo.is_empty() {
            return Ok(None);
        }
        let operation = self.log(actor, &summary, Some(&undo)).await?;
        // What the rules write came from the keeper.
        if let Some(keeper) = self.keeper.clone().filter(|_| actor != Actor::Rules) {
            let changes = Outcome::of(index, edits)?.changes(index);
            keeper.change_nodes(actor, changes).await.map_err(Error::Owner)?;
        }
        Ok(Some(operation))
    }

    /// Returns the edits that take these back.
    pub async fn apply(&mut self, index: &Index, edits: &[Edit]) -> Result<(Vec<Edit>, Summary)> {
        let Outcome { nodes, edges } = Outcome::of(index, edits)?;
        let (mut undo, mut summary) = (Vec::new(), Summary::default());
        let (mut put, mut dropped, mut erases) = (Vec::new(), Vec::new(), false);
        for (id, new) in nodes {
            let old = index.node(id);
            *match (old, new) {
                _ if old == new => continue,
                (None, _) => &mut summary.created,
                (_, None) => &mut summary.removed,
                (Some(old), Some(new)) if new.deprecated && !old.deprecated => &mut summary.ended,
                _ => &mut summary.changed,
            } += 1;
            let words = new.or(old).filter(|_| summary.about.len() < NAMED_IN_SUMMARY);
            summary.about.extend(
                words.map(|node| node.content.chars().take(SUMMARY_CHARS).collect::<String>()),
            );
            erases |= old.is_some_and(|old| new.is_none_or(|new| searched(new) != searched(old)));
            undo.push(old.map_or_else(|| Edit::Drop(id.into()), |old| Edit::Put(old.clone())));
            put.extend(new.map(|node| Item::Node(node.clone())));
            dropped.extend(new.is_none().then_some(id));
        }
        let (mut joined, mut parted) = (Vec::new(), Vec::new());
        for (edge, stays) in
            edges.into_iter().filter(|&(edge, stays)| index.edge(edge) != stays.then_some(edge))
        {
            summary.edges += 1;
            undo.push(
                index
                    .edge(edge)
                    .map_or_else(|| Edit::Part(edge.clone()), |old| Edit::Join(old.clone())),
            );
            if stays { joined.push((edge.key(), edge)) } else { parted.push(edge.key()) }
        }
        self.put_items(&put, 0).await?;
        self.drop_items(&dropped).await?;
        let join = "INSERT INTO edges (space, revision, key, body) SELECT ?1, ?2, value->>0, value->1 FROM json_each(?3) WHERE true
            ON CONFLICT DO UPDATE SET body = excluded.body, revision = ?2";
        self.for_all(join, &joined).await?;
        self.for_all("DELETE FROM edges WHERE space = ?1 AND ?2 AND key IN (SELECT value FROM json_each(?3))", &parted).await?;
        if erases || !parted.is_empty() {
            self.mark_erased().await?;
        }
        Ok((undo, summary))
    }

    /// An item that is reworded loses its vector.
    pub async fn put_items(&mut self, items: &[Item], tries: u8) -> Result<()> {
        let rows: Vec<_> = items.iter().map(|item| (item.id(), tries, item)).collect();
        let put = "INSERT INTO items (space, revision, id, tries, body)
            SELECT ?1, ?2, value->>0, value->>1, value->2 FROM json_each(?3) WHERE true
            ON CONFLICT DO UPDATE SET revision = ?2, body = excluded.body,
                vector = iif(body->>'$.node.content' = excluded.body->>'$.node.content', vector, NULL)";
        self.for_all(put, &rows).await
    }

    pub async fn drop_items(&mut self, ids: &[&str]) -> Result<()> {
        self.for_all(
            "DELETE FROM items WHERE space = ?1 AND ?2 AND id IN (SELECT value FROM json_each(?3))",
            ids,
        )
        .await
    }

    pub async fn mark_erased(&mut self) -> Result<()> {
        sqlx::query("UPDATE spaces SET erased = revision WHERE no = ?")
            .bind(self.space)
            .execute(self.db())
            .await?;
        Ok(())
    }

    pub async fn log(
        &mut self,
        actor: Actor,
        summary: &Summary,
        undo: Option<&[Edit]>,
    ) -> Result<u32> {
        let trim = sqlx::query(
            "DELETE FROM operations WHERE space = ?1
             AND no <= (SELECT no FROM operations WHERE space = ?1 ORDER BY no DESC LIMIT 1 OFFSET ?2)",
        );
        trim.bind(self.space).bind(OPERATIONS_KEPT).execute(self.db()).await?;
        let log = sqlx::query_scalar(
            "INSERT INTO operations (space, at, actor, summary, undo) VALUES (?, ?, ?, ?, ?) RETURNING no",
        );
        let log = log
            .bind(self.space)
            .bind(now().0)
            .bind(Json(actor))
            .bind(Json(summary))
            .bind(undo.map(Json));
        Ok(log.fetch_one(self.db()).await?)
    }

    /// Runs a statement that takes the space, the revision, and all its rows as one JSON array.
    pub async fn for_all<T: Serialize + Sync>(
        &mut self,
        sql: &'static str,
        rows: &[T],
    ) -> Result<()> {
        if !rows.is_empty() {
            sqlx::query(sql)
                .bind(self.space)
                .bind(self.revision)
                .bind(Json(rows))
                .execute(self.db())
                .await?;
        }
        Ok(())
    }
}

/// What the index reads of a node.
fn searched(node: &Node) -> impl PartialEq {
    (node.content.clone(), node.speaker.clone(), node.detail("title"), node.detail("tags"))
}

/// What some edits leave of each node and edge that they touch, in the order first touched.
struct Outcome<'a> {
    nodes: IndexMap<&'a str, Option<&'a Node>>,
    edges: Vec<(&'a Edge, bool)>,
}

impl<'a> Outcome<'a> {
    fn of(index: &'a Index, edits: &'a [Edit]) -> Result<Self> {
        let (mut nodes, mut edges) = (IndexMap::new(), IndexMap::new());
        for edit in edits {
            match edit {
                Edit::Put(node) => {
                    node.check()?;
                    if index.doc(&node.id).is_some_and(|doc| doc.item.turn().is_some()) {
                        return Err(Error::Refused(format!("{} is the id of a turn", node.id)));
                    }
                    nodes.insert(node.id.as_str(), Some(node));
                }
                Edit::Drop(id) => {
                    nodes.insert(id.as_str(), None);
                    edges.extend(index.edges_of(id).map(|edge| (edge.key(), (edge, false))));
                }
                Edit::Join(edge) => _ = edges.insert(edge.key(), (edge, true)),
                Edit::Part(edge) => _ = edges.insert(edge.key(), (edge, false)),
            }
        }
        let exists =
            |id: &str| nodes.get(id).map_or_else(|| index.node(id), |node| *node).is_some();
        // An edge whose end has gone, as when an old operation is undone, is left out.
        let edges = edges
            .into_values()
            .map(|(edge, stays)| (edge, stays && exists(&edge.from) && exists(&edge.to)))
            .collect();
        Ok(Self { nodes, edges })
    }

    fn changes(self, index: &Index) -> Vec<NodeChange> {
        let nodes = self.nodes.into_iter().map(|(id, after)| (index.node(id), after));
        let changed = nodes.filter(|(before, after)| before != after);
        changed
            .map(|(before, after)| NodeChange { before: before.cloned(), after: after.cloned() })
            .collect()
    }
}
