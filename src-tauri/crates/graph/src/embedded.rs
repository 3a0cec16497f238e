//! The graph in this process's memory. Exact scans over compact columns: at 100,000 tracks they
//! take a few milliseconds, honour any constraint, and leave no index to build at start-up.

mod census;
mod lanes;
mod marks;
mod matrix;
mod sieve;
mod store;
#[cfg(test)]
mod tests;

use std::sync::{Arc, PoisonError, RwLock};

use async_trait::async_trait;
use segue_domain::{
    Candidate, Census, Concepts, Constraints, Hit, Lexicon, Query, TrackFacts, TrackId, Trait,
};

use self::{marks::Glossary, store::Store};
use crate::{Graph, GraphError};

pub struct Embedded {
    store: Arc<RwLock<Store>>,
    concepts: Arc<Concepts>,
}

impl Embedded {
    pub fn new(concepts: Arc<Concepts>, lexicon: Arc<dyn Lexicon>) -> Self {
        let store = Store::new(Glossary::new(&concepts, lexicon));
        Self { store: Arc::new(RwLock::new(store)), concepts }
    }

    pub fn concepts(&self) -> &Arc<Concepts> {
        &self.concepts
    }

    /// Adds or replaces `tracks`, and forgets `removed`. Replaying an update changes nothing.
    pub fn update(&self, tracks: &[TrackFacts], removed: &[TrackId]) {
        let mut store = self.store.write().unwrap_or_else(PoisonError::into_inner);
        removed.iter().for_each(|&track| store.remove(track));
        tracks.iter().for_each(|facts| store.put(facts));
    }

    /// Every track that is held, playable or not.
    pub fn tracks(&self) -> Vec<TrackId> {
        let store = self.store.read().unwrap_or_else(PoisonError::into_inner);
        store.rows.iter().map(|row| row.id).collect()
    }

    /// Each analysed track's labels as stored, with inferred ones that its own overrule.
    pub async fn labelling(&self) -> Result<Vec<(TrackId, Vec<Trait>)>, GraphError> {
        self.read(|store| {
            let analysed = store.rows.iter().filter(|row| row.lines.is_some());
            analysed
                .map(|row| (row.id, row.marks.iter().map(|&m| store.glossary.spell(m)).collect()))
                .collect()
        })
        .await
    }

    /// Scans are too long for an async thread.
    async fn read<T: Send + 'static>(
        &self,
        job: impl FnOnce(&Store) -> T + Send + 'static,
    ) -> Result<T, GraphError> {
        let store = Arc::clone(&self.store);
        tokio::task::spawn_blocking(move || {
            job(&store.read().unwrap_or_else(PoisonError::into_inner))
        })
        .await
        .map_err(|error| GraphError { backend: self.backend(), cause: error.to_string() })
    }
}

#[async_trait]
impl Graph for Embedded {
    fn backend(&self) -> &'static str {
        "embedded"
    }

    async fn census(&self) -> Result<Arc<Census>, GraphError> {
        self.read(census::census).await
    }

    async fn recall(
        &self,
        constraints: Constraints,
        queries: Vec<Query>,
        limit: usize,
    ) -> Result<Vec<Vec<Hit>>, GraphError> {
        self.read(move |store| {
            lanes::run(store, &sieve::admitted(store, &constraints), &queries, limit)
        })
        .await
    }

    async fn count(&self, each: Vec<Constraints>) -> Result<Vec<usize>, GraphError> {
        self.read(move |store| each.iter().map(|one| sieve::admitted(store, one).len()).collect())
            .await
    }

    async fn candidates(&self, tracks: Vec<TrackId>) -> Result<Vec<Candidate>, GraphError> {
        self.read(move |store| {
            let rows = tracks.iter().filter_map(|&track| store.row(track));
            rows.map(|row| store.candidate(row)).collect()
        })
        .await
    }
}
