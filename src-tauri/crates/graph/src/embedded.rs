//! The graph in this process's memory. Exact scans over compact columns: at 100,000 tracks they
//! take a few milliseconds, honour any constraint, and leave no index to build at start-up.

mod census;
mod lanes;
mod marks;
mod matrix;
mod names;
mod sieve;
mod store;

use std::{
    collections::HashSet,
    sync::{Arc, PoisonError, RwLock, RwLockReadGuard},
};

use async_trait::async_trait;
use segue_domain::{
    ArtistId, Candidate, Census, Concepts, Constraints, Entity, EntityKind, Hit, Lexicon,
    ListenerFacts, Query, TrackFacts, TrackId, Trait,
};

use self::{marks::Glossary, sieve::Copies, store::Store};
use crate::{Graph, GraphError, Sought, neo4j::Widths};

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

    /// Makes way for another extra encoder's vectors, which may be of another width.
    pub fn forget_extras(&self) {
        self.store.write().unwrap_or_else(PoisonError::into_inner).forget_extras();
    }

    /// Replaces what is known of who likes what.
    pub fn update_listeners(&self, listeners: &[ListenerFacts]) {
        let likes = listeners.iter().map(|listener| {
            let liked = listener.standings.iter().filter(|standing| standing.liked);
            (listener.id, liked.map(|standing| standing.track).collect())
        });
        self.store.write().unwrap_or_else(PoisonError::into_inner).likes = likes.collect();
    }

    /// Every track that is held, playable or not.
    pub fn tracks(&self) -> Vec<TrackId> {
        self.store().rows.iter().map(|row| row.id).collect()
    }

    /// How many tracks are held, and how many of them are analysed.
    pub fn size(&self) -> (usize, usize) {
        let rows = &self.store().rows;
        (rows.len(), rows.iter().filter(|row| row.lines.is_some()).count())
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

    /// A candidate without its vectors.
    pub(crate) fn outline(&self, track: TrackId) -> Option<Candidate> {
        let store = self.store();
        store.row(track).map(|row| store.outline(row))
    }

    pub(crate) fn copies(&self, tracks: &HashSet<TrackId>) -> Copies {
        Copies::of(&self.store(), tracks)
    }

    pub(crate) fn widths(&self) -> Widths {
        self.store().widths()
    }

    pub(crate) fn artists_called(&self, name: &str) -> Vec<ArtistId> {
        let found =
            Sought::new(name).map(|it| names::look_up(&self.store(), &it, EntityKind::Artist));
        found
            .into_iter()
            .flatten()
            .filter(|it| it.likeness == 1.0)
            .map(|it| ArtistId(it.id))
            .collect()
    }

    fn store(&self) -> RwLockReadGuard<'_, Store> {
        self.store.read().unwrap_or_else(PoisonError::into_inner)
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

    async fn look_up(
        &self,
        name: &str,
        kind: EntityKind,
        limit: usize,
    ) -> Result<Vec<Entity>, GraphError> {
        let Some(sought) = Sought::new(name) else { return Ok(Vec::new()) };
        self.read(move |store| Entity::best(names::look_up(store, &sought, kind), limit)).await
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

    async fn admitted(&self, any: Vec<Constraints>) -> Result<Vec<TrackId>, GraphError> {
        self.read(move |store| {
            let rows = any.iter().flat_map(|one| sieve::admitted(store, one));
            let mut tracks: Vec<_> = rows.map(|row| row.id).collect();
            tracks.sort_unstable();
            tracks.dedup();
            tracks
        })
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
