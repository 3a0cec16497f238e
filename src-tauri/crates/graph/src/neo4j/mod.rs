//! The graph in a Neo4j server, which several installations may share. docs/neo4j.md has the schema.
//!
//! Neo4j finds: names, tags, neighbours and other listeners' likes. What it finds is then described
//! from the embedded graph, which is loaded anyway, to take over when the server fails.

mod client;
mod distribution;
mod lanes;
mod listeners;
mod schema;
mod server;
mod sieve;
mod songs;
mod space;

use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use segue_domain::{
    Candidate, Census, Constraints, Encoders, Entity, EntityKind, Hit, Query, TrackId,
};
use serde_json::json;

pub use self::{
    client::{Address, Client, Neo4jError, Result},
    distribution::Distribution,
    listeners::Stranger,
    schema::{Cursor, Survey},
    server::{Home, Server},
    space::Widths,
};
use crate::{Embedded, Graph, GraphError, Sought};

/// For one batch of a sync.
const WRITING: Duration = Duration::from_secs(120);
/// The index ranks names in its own way, so it is asked for more than are wanted.
const NAMES_CONSIDERED: usize = 300;

/// One installation's part of a server.
#[derive(Clone)]
pub struct Neo4j {
    client: Client,
    local: Arc<Embedded>,
    /// Sixteen hexadecimal digits, and so safe in the name of a label or an index.
    library: String,
    encoders: Encoders,
}

impl Neo4j {
    pub fn new(client: Client, local: Arc<Embedded>, library: u64, encoders: Encoders) -> Self {
        Self { client, local, library: format!("{library:016x}"), encoders }
    }

    /// On every node of this installation's, and on no other.
    pub fn label(&self) -> String {
        format!("Segue_{}", self.library)
    }

    /// `:Own` in our Cypher stands for [`Self::label`]. All else arrives as parameters.
    fn own(&self, cypher: &str) -> String {
        cypher.replace(":Own", &format!(":{}", self.label()))
    }

    fn writer(&self) -> Client {
        self.client.waiting(WRITING)
    }

    async fn named(&self, sought: &Sought, kind: EntityKind, limit: usize) -> Result<Vec<Entity>> {
        let cypher = self.own(
            "CALL () {
                 CALL db.index.fulltext.queryNodes($index, $lucene, {limit: $limit}) YIELD node RETURN node
                 UNION MATCH (node:Own {identity: $identity, kind: $kind}) RETURN node LIMIT $limit }
             RETURN [node.id, node.name] AS row",
        );
        let word = songs::kind_word(kind);
        let parameters = json!({
            "index": self.names_index(),
            "lucene": format!("+kind:{word} +({})", sought.lucene()),
            "identity": sought.identity(),
            "kind": word,
            "limit": NAMES_CONSIDERED.max(limit),
        });
        let found: Vec<(u32, String)> = self.client.rows(&cypher, parameters).await?;
        let found = found.into_iter().filter_map(|(id, name)| {
            Some(Entity { likeness: sought.likeness(&crate::folded(&name))?, kind, id, name })
        });
        Ok(Entity::best(found.collect(), limit))
    }
}

#[async_trait]
impl Graph for Neo4j {
    fn backend(&self) -> &'static str {
        "neo4j"
    }

    async fn census(&self) -> Result<Arc<Census>, GraphError> {
        self.local.census().await
    }

    async fn look_up(
        &self,
        name: &str,
        kind: EntityKind,
        limit: usize,
    ) -> Result<Vec<Entity>, GraphError> {
        let Some(sought) = Sought::new(name) else { return Ok(Vec::new()) };
        Ok(self.named(&sought, kind, limit).await?)
    }

    async fn recall(
        &self,
        constraints: Constraints,
        queries: Vec<Query>,
        limit: usize,
    ) -> Result<Vec<Vec<Hit>>, GraphError> {
        lanes::run(self, constraints, &queries, limit).await
    }

    async fn count(&self, each: Vec<Constraints>) -> Result<Vec<usize>, GraphError> {
        self.local.count(each).await
    }

    async fn admitted(&self, any: Vec<Constraints>) -> Result<Vec<TrackId>, GraphError> {
        self.local.admitted(any).await
    }

    async fn candidates(&self, tracks: Vec<TrackId>) -> Result<Vec<Candidate>, GraphError> {
        self.local.candidates(tracks).await
    }
}

impl From<Neo4jError> for GraphError {
    fn from(error: Neo4jError) -> Self {
        Self { backend: "neo4j", cause: error.to_string() }
    }
}
