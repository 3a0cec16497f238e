//! Finds tracks by entity, tag and nearness. Never holds the only copy of anything.

mod embedded;
mod fallback;
mod lot;
mod names;
pub mod neo4j;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use async_trait::async_trait;
use segue_domain::{Candidate, Census, Constraints, Entity, EntityKind, Hit, Query, TrackId};

pub use embedded::Embedded;
pub use fallback::{Fallback, Lapse};
pub use names::{Sought, folded};

/// What ranking may ask of the library. Calls are few and batched, and carry the constraints, so
/// that a backend across a network can serve a request in a handful of round trips.
#[async_trait]
pub trait Graph: Send + Sync {
    /// The name that an answer's plan reports.
    fn backend(&self) -> &'static str;

    /// Set when this is not the backend that the listener chose.
    fn lapse(&self) -> Option<Lapse> {
        None
    }

    async fn census(&self) -> Result<Arc<Census>, GraphError>;

    /// The artists, albums or titles that these words may mean, the likeliest first.
    async fn look_up(
        &self,
        name: &str,
        kind: EntityKind,
        limit: usize,
    ) -> Result<Vec<Entity>, GraphError>;

    /// For each query, its best `limit` among the playable tracks that satisfy the constraints,
    /// best first.
    async fn recall(
        &self,
        constraints: Constraints,
        queries: Vec<Query>,
        limit: usize,
    ) -> Result<Vec<Vec<Hit>>, GraphError>;

    /// How many playable tracks satisfy each set of constraints.
    async fn count(&self, each: Vec<Constraints>) -> Result<Vec<usize>, GraphError>;

    /// The playable tracks that satisfy any of these sets of constraints, by id.
    async fn admitted(&self, any: Vec<Constraints>) -> Result<Vec<TrackId>, GraphError>;

    /// In the order asked, playable or not. Unknown ids are left out.
    async fn candidates(&self, tracks: Vec<TrackId>) -> Result<Vec<Candidate>, GraphError>;
}

#[derive(Debug, thiserror::Error)]
#[error("the {backend} graph could not answer: {cause}")]
pub struct GraphError {
    pub backend: &'static str,
    pub cause: String,
}
