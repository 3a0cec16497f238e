//! One request's graph: Neo4j until it fails, and the embedded graph from then on.

use std::sync::{Arc, OnceLock};

use async_trait::async_trait;
use futures::future::BoxFuture;
use segue_domain::{Candidate, Census, Constraints, Entity, EntityKind, Hit, Query, TrackId};

use crate::{Embedded, Graph, GraphError, neo4j::Neo4j};

/// Why the embedded graph answers in Neo4j's place.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Lapse {
    Starting,
    Behind,
    Down(String),
}

pub struct Fallback {
    neo4j: Result<Neo4j, Lapse>,
    embedded: Arc<Embedded>,
    failure: OnceLock<Lapse>,
}

type Result<T, E = GraphError> = std::result::Result<T, E>;

impl Fallback {
    pub fn new(neo4j: Result<Neo4j, Lapse>, embedded: Arc<Embedded>) -> Self {
        Self { neo4j, embedded, failure: OnceLock::new() }
    }

    fn current(&self) -> &dyn Graph {
        match (&self.neo4j, self.failure.get()) {
            (Ok(neo4j), None) => neo4j,
            _ => &*self.embedded,
        }
    }

    async fn either<'a, T>(
        &'a self,
        ask: impl Fn(&'a dyn Graph) -> BoxFuture<'a, Result<T>>,
    ) -> Result<T> {
        let error = match ask(self.current()).await {
            Err(error) if error.backend != self.embedded.backend() => error,
            answer => return answer,
        };
        tracing::warn!(%error, "answering from the embedded graph");
        self.failure.get_or_init(|| Lapse::Down(error.cause));
        ask(&*self.embedded).await
    }
}

#[async_trait]
impl Graph for Fallback {
    fn backend(&self) -> &'static str {
        self.current().backend()
    }

    fn lapse(&self) -> Option<Lapse> {
        self.neo4j.as_ref().err().or(self.failure.get()).cloned()
    }

    async fn census(&self) -> Result<Arc<Census>> {
        self.either(|graph| graph.census()).await
    }

    async fn look_up(&self, name: &str, kind: EntityKind, limit: usize) -> Result<Vec<Entity>> {
        self.either(|graph| graph.look_up(name, kind, limit)).await
    }

    async fn recall(
        &self,
        within: Constraints,
        queries: Vec<Query>,
        limit: usize,
    ) -> Result<Vec<Vec<Hit>>> {
        self.either(|graph| graph.recall(within.clone(), queries.clone(), limit)).await
    }

    async fn count(&self, each: Vec<Constraints>) -> Result<Vec<usize>> {
        self.either(|graph| graph.count(each.clone())).await
    }

    async fn admitted(&self, any: Vec<Constraints>) -> Result<Vec<TrackId>> {
        self.either(|graph| graph.admitted(any.clone())).await
    }

    async fn candidates(&self, tracks: Vec<TrackId>) -> Result<Vec<Candidate>> {
        self.either(|graph| graph.candidates(tracks.clone())).await
    }
}
