//! Shows, in a space that has a [`crate::Keeper`], the messages and statements of the keeper's record.

use segue_domain::{Statement, Timestamp};
use serde_json::json;

use super::{Actor, Edit, Space};
use crate::{
    Error, Node, Result, Role, Turn,
    graph::Item,
    upkeep::{TRIES, rules::Topics},
};

/// What is new in the keeper's record.
#[derive(Debug, Default)]
pub struct Followed {
    /// Each with whether a chat model has yet to read it.
    pub turns: Vec<(Turn, bool)>,
    pub nodes: Vec<StatedNode>,
}

/// A node, as the record has it.
#[derive(Debug)]
pub struct StatedNode {
    pub id: String,
    /// Each time that it was said, the first time first.
    pub clauses: Vec<Clause>,
    /// When it stopped holding.
    pub until: Option<Timestamp>,
}

#[derive(Debug)]
pub struct Clause {
    /// The id of its turn, or else a word for where it was written.
    pub source: Option<String>,
    pub at: Timestamp,
    pub statements: Vec<Statement>,
}

impl Space {
    /// `read` runs while nothing else can write here, so that what another process has just removed
    /// from both stores cannot be put back. Its second value is returned.
    pub async fn follow<T>(
        &self,
        read: impl Future<Output = Result<(Followed, T), String>>,
    ) -> Result<T> {
        let mut writing = self.write().await?;
        let (Followed { turns, nodes }, mark) = read.await.map_err(Error::Owner)?;
        let index = self.index().await?;
        let turns =
            Vec::from_iter(turns.into_iter().filter(|(turn, _)| index.doc(&turn.id).is_none()));
        for run in turns.chunk_by(|a, b| a.1 == b.1) {
            let items = Vec::from_iter(run.iter().map(|(turn, _)| Item::Turn(turn.clone())));
            writing.put_items(&items, if run[0].1 { TRIES } else { 0 }).await?;
        }
        if !nodes.is_empty() {
            let mut topics = Topics::of(&index);
            let edits =
                nodes.iter().flat_map(|stated| stated.edits(index.node(&stated.id), &mut topics));
            writing.edit(&index, Actor::Rules, &Vec::from_iter(edits)).await?;
        }
        writing.commit().await?;
        Ok(mark)
    }
}

impl StatedNode {
    /// A node that is already in the graph keeps its words and its edges.
    fn edits(&self, known: Option<&Node>, topics: &mut Topics) -> Vec<Edit> {
        let Some(first) = self.clauses.first() else { return Vec::new() };
        let mut node = known.cloned().unwrap_or_else(|| first.node(&self.id));
        for clause in &self.clauses {
            let turn = clause.source.as_deref().filter(|source| source.starts_with("turn:"));
            if let Some(turn) = turn.filter(|turn| node.sources().all(|known| known != *turn)) {
                node = node.restated(clause.at);
                node.add_source(turn, clause.words());
            }
        }
        // A thing that some situation prefers is still a thing when that ends.
        if node.role != Role::Thing && node.deprecated != self.until.is_some() {
            node.deprecated = self.until.is_some();
            node.until = self.until;
        }
        let statements = first.statements.iter().filter(|_| known.is_none());
        let edges = Vec::from_iter(statements.flat_map(|statement| topics.join(&node, statement)));
        [Edit::Put(node)].into_iter().chain(edges).collect()
    }
}

impl Clause {
    fn words(&self) -> &str {
        self.statements.first().map_or("", |statement| &statement.words)
    }

    fn node(&self, id: &str) -> Node {
        Node {
            id: id.into(),
            timestamp: Some(self.at),
            evidence: Some(self.words().into()),
            source_ref: self.source.clone(),
            metadata: [(Node::READING.into(), json!({ "statements": self.statements }))].into(),
            ..Node::new(Role::Status, self.words())
        }
    }
}
