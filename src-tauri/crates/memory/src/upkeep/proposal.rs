//! What a chat model proposes, checked. It may touch only the nodes that it was shown, and every
//! operation must quote a turn.

use segue_domain::fold;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::{Change, Edge, Node, Relation, Role, Turn, index::Index, store::Edit};

const MOST_OPERATIONS: usize = 40;

#[derive(Deserialize)]
pub(super) struct Proposed<T> {
    #[serde(flatten)]
    operation: T,
    evidence: String,
}

/// Nodes are numbered from 1, as they were shown.
#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub(super) enum OnNode {
    Create {
        content: String,
        r#type: Role,
    },
    Update {
        n: usize,
        content: String,
    },
    #[serde(alias = "fix_type")]
    Retype {
        n: usize,
        r#type: Role,
    },
    Deprecate {
        n: usize,
    },
    Merge {
        n: usize,
        into: usize,
    },
}

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "snake_case")]
pub(super) enum OnEdge {
    Create { from: usize, to: usize, r#type: Relation },
    Delete { from: usize, to: usize, r#type: Relation },
}

pub(super) struct Draft {
    turns: Vec<Turn>,
    /// Those that were shown, as they would stand, and then the new ones.
    pub known: Vec<Node>,
    /// Places in `known`, each with how the node stood before.
    touched: Vec<(usize, Option<Node>)>,
    merges: Vec<Change>,
    edges: Vec<Edit>,
}

pub(super) fn shown(nodes: &[Node]) -> Value {
    let numbered = (1..).zip(nodes).filter(|(_, node)| node.is_active());
    numbered
        .map(|(n, node)| json!({ "n": n, "type": node.role, "content": node.content }))
        .collect()
}

impl Draft {
    pub fn new(turns: Vec<Turn>) -> Self {
        Self {
            turns,
            known: Vec::new(),
            touched: Vec::new(),
            merges: Vec::new(),
            edges: Vec::new(),
        }
    }

    pub fn has_changes(&self) -> bool {
        !self.touched.is_empty() || !self.merges.is_empty()
    }

    pub fn take_nodes(&mut self, proposed: Vec<Proposed<OnNode>>) {
        proposed
            .into_iter()
            .take(MOST_OPERATIONS)
            .for_each(|proposed| _ = self.take_node(proposed));
    }

    pub fn take_edges(&mut self, proposed: Vec<Proposed<OnEdge>>) {
        let edit = |Proposed { operation, evidence }: Proposed<OnEdge>| {
            let source_ref = Some(self.source_of(&evidence)?.id.clone());
            let (OnEdge::Create { from, to, r#type } | OnEdge::Delete { from, to, r#type }) =
                operation;
            let edge = Edge::new(
                &self.node(from).filter(|_| from != to)?.id,
                r#type,
                &self.node(to)?.id,
                Some(&evidence),
            );
            let edge = Edge { source_ref, ..edge };
            Some(if matches!(operation, OnEdge::Create { .. }) {
                Edit::Join(edge)
            } else {
                Edit::Part(edge)
            })
        };
        self.edges = proposed.into_iter().take(MOST_OPERATIONS).filter_map(edit).collect();
    }

    /// Without those on nodes that someone has changed since they were shown.
    pub fn edits(&self, index: &Index) -> Vec<Edit> {
        let stands = |(at, before): &&(usize, Option<Node>)| {
            index.node(&self.known[*at].id) == before.as_ref()
        };
        let nodes =
            self.touched.iter().filter(stands).map(|(at, _)| Edit::Put(self.known[*at].clone()));
        let merges =
            self.merges.iter().flat_map(|merge| merge.clone().edits(index).unwrap_or_default());
        merges.chain(nodes).chain(self.edges.iter().cloned()).collect()
    }

    fn take_node(&mut self, Proposed { operation, evidence }: Proposed<OnNode>) -> Option<()> {
        let turn = self.source_of(&evidence)?;
        let (at, source_ref) = (turn.timestamp, Some(turn.id.clone()));
        let (place, node) = match operation {
            OnNode::Create { content, r#type } => {
                if self.known.iter().any(|old| {
                    old.is_active() && fold::identity(&old.content) == fold::identity(&content)
                }) {
                    return None;
                }
                let node = Node {
                    timestamp: Some(at),
                    evidence: Some(evidence),
                    source_ref,
                    ..Node::new(r#type, &content)
                };
                (self.known.len(), node)
            }
            OnNode::Update { n, content } => {
                let mut node = Node { content, ..self.rewritable(n)?.restated(at) };
                node.add_source(&turn.id, &evidence);
                (n - 1, node)
            }
            OnNode::Retype { n, r#type } => {
                (n.checked_sub(1)?, Node { role: r#type, ..self.node(n)?.clone() })
            }
            OnNode::Deprecate { n } => (n.checked_sub(1)?, self.node(n)?.ended(at)),
            OnNode::Merge { n, into } => {
                self.merges.push(Change::Merge {
                    id: self.rewritable(n)?.id.clone(),
                    into: self.node(into)?.id.clone(),
                });
                return Some(());
            }
        };
        node.check().ok()?;
        if self.touched.iter().all(|(known, _)| *known != place) {
            self.touched.push((place, self.known.get(place).cloned()));
        }
        self.known.splice(place..self.known.len().min(place + 1), [node]);
        Some(())
    }

    fn node(&self, n: usize) -> Option<&Node> {
        self.known.get(n.checked_sub(1)?)
    }

    /// A statement that the space's owner has read stays in the words that it was said in.
    fn rewritable(&self, n: usize) -> Option<&Node> {
        self.node(n).filter(|node| !node.metadata.contains_key(Node::READING))
    }

    fn source_of(&self, evidence: &str) -> Option<&Turn> {
        let quoted = Some(evidence.trim().to_lowercase())
            .filter(|quoted| quoted.contains(char::is_alphanumeric))?;
        self.turns.iter().find(|turn| turn.content.to_lowercase().contains(&quoted))
    }
}
