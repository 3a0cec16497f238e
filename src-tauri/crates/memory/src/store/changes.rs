//! Changes made to the graph on purpose, their log, and the way back.

use segue_domain::Timestamp;
use serde::{Deserialize, Serialize};
use specta::Type;
use sqlx::types::Json;

use super::{Actor, Edit, Space, writing::Summary};
use crate::{Edge, Error, Node, Relation, Result, Role, error::refuse, index::Index, now};

#[derive(Debug, Clone, Deserialize, Type)]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum Change {
    Create {
        content: String,
        role: Role,
    },
    /// Only what is given changes.
    Update {
        id: String,
        content: Option<String>,
        role: Option<Role>,
        deprecated: Option<bool>,
    },
    /// It can be undone, and leaves the turns alone.
    Delete {
        id: String,
    },
    /// `into` takes the other's edges.
    Merge {
        id: String,
        into: String,
    },
    Join {
        from: String,
        to: String,
        relation: Relation,
    },
    /// Without a relation, every edge between the two goes.
    Part {
        from: String,
        to: String,
        relation: Option<Relation>,
    },
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Operation {
    pub id: u32,
    pub at: Timestamp,
    pub actor: Actor,
    pub summary: Summary,
    pub can_undo: bool,
}

impl Change {
    pub(crate) fn edits(self, index: &Index) -> Result<Vec<Edit>> {
        let node = |id: &str| index.node(id).ok_or_else(|| Error::NotFound(id.into()));
        Ok(match self {
            Self::Create { content, role } => {
                vec![Edit::Put(Node {
                    evidence: Some(content.clone()),
                    ..Node::new(role, &content)
                })]
            }
            Self::Update { id, content, role, deprecated } => {
                let old = node(&id)?;
                let mut new = match deprecated {
                    Some(true) if !old.deprecated => old.ended(now()),
                    Some(false) => Node { deprecated: false, until: None, ..old.restated(now()) },
                    _ => old.clone(),
                };
                new.role = role.unwrap_or(old.role);
                if let Some(content) = content.filter(|content| content.trim() != old.content) {
                    new = Node { content: content.trim().into(), ..new.restated(now()) };
                    // Its owner's reading was of the old words.
                    new.metadata.remove(Node::READING);
                }
                vec![Edit::Put(new)]
            }
            Self::Delete { id } => vec![Edit::Drop(node(&id)?.id.clone())],
            Self::Merge { id, into } if id == into => {
                return refuse("a node cannot merge with itself");
            }
            Self::Merge { id, into } => {
                let (gone, kept) = (node(&id)?, node(&into)?);
                let evidence = [&kept.evidence, &gone.evidence]
                    .into_iter()
                    .flatten()
                    .cloned()
                    .reduce(|a, b| a + "\n" + &b);
                let moved = |end: &String| if *end == id { into.clone() } else { end.clone() };
                let edges = index.edges_of(&id).filter(|edge| !edge.touches(&into));
                let edges = edges.map(|edge| {
                    Edit::Join(Edge {
                        from: moved(&edge.from),
                        to: moved(&edge.to),
                        ..edge.clone()
                    })
                });
                let mut merged = Node { evidence, ..kept.clone() };
                merged
                    .set_sources(kept.sources().chain(gone.sources()).map(String::from).collect());
                [Edit::Drop(id.clone()), Edit::Put(merged)].into_iter().chain(edges).collect()
            }
            Self::Join { from, to, .. } if from == to => {
                return refuse("an edge needs two different nodes");
            }
            Self::Join { from, to, relation } => {
                let evidence = format!("{} → {}", node(&from)?.content, node(&to)?.content);
                vec![Edit::Join(Edge::new(&from, relation, &to, Some(&evidence)))]
            }
            Self::Part { from, to, relation } => {
                let is_meant = |edge: &&Edge| {
                    from != to
                        && edge.touches(&to)
                        && relation.is_none_or(|only| edge.relation == only && edge.from == from)
                };
                match Vec::from_iter(
                    index.edges_of(&from).filter(is_meant).cloned().map(Edit::Part),
                ) {
                    none if none.is_empty() => {
                        return refuse(format!("no such edge joins {from} and {to}"));
                    }
                    edits => edits,
                }
            }
        })
    }
}

impl Space {
    /// Returns the id of the node that was made or changed, and the operation, if anything changed.
    pub async fn change(
        &self,
        actor: Actor,
        change: Change,
    ) -> Result<(Option<String>, Option<u32>)> {
        let (mut writing, index) = (self.write().await?, self.index().await?);
        let edits = change.edits(&index)?;
        let operation = writing.edit(&index, actor, &edits).await?;
        writing.commit().await?;
        Ok((
            edits
                .into_iter()
                .find_map(|edit| if let Edit::Put(node) = edit { Some(node.id) } else { None }),
            operation,
        ))
    }

    /// The latest first.
    pub async fn operations(&self) -> Result<Vec<Operation>> {
        let rows = sqlx::query_as(
            "SELECT o.no, at, actor, summary, undo NOT NULL FROM operations o JOIN spaces s ON s.no = space
             WHERE key = ? ORDER BY o.no DESC",
        );
        let rows =
            rows.bind(self.stored_key()).fetch_all(self.memory.readers().await?).await?.into_iter();
        Ok(rows
            .map(|(id, at, Json(actor), Json(summary), can_undo)| Operation {
                id,
                at: Timestamp(at),
                actor,
                summary,
                can_undo,
            })
            .collect())
    }

    /// Puts back what an operation changed. That is itself an operation, so it can be undone.
    pub async fn undo(&self, operation: u32) -> Result<()> {
        let (mut writing, index) = (self.write().await?, self.index().await?);
        let take = sqlx::query_scalar(
            "SELECT undo FROM operations WHERE space = ?1 AND no = ?2 AND undo NOT NULL;
             UPDATE operations SET undo = NULL WHERE space = ?1 AND no = ?2",
        );
        let taken: Vec<Json<Vec<Edit>>> =
            take.bind(writing.space).bind(operation).fetch_all(writing.db()).await?;
        let [edits] = &taken[..] else {
            return refuse(format!("operation {operation} cannot be undone"));
        };
        writing.edit(&index, Actor::Undo, edits).await?;
        writing.commit().await
    }
}
