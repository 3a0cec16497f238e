//! Keeps the graph in step with the record, by following its change log.

use std::{collections::HashSet, sync::Arc};

use segue_domain::{Change, ChangeNo, Encoders, TrackFacts, TrackId};
use segue_graph::Embedded;
use segue_library::{Library, Result};
use tokio::sync::Mutex;

/// Bounds the memory of loading: a track's facts are several times its row in the graph.
const PAGE: usize = 2000;

/// Is told what the graph is told: tracks as they are now, and those that have gone.
pub type Follower = Box<dyn Fn(&[TrackFacts], &[TrackId]) + Send + Sync>;

pub struct Index {
    library: Library,
    encoders: Encoders,
    graph: Arc<Embedded>,
    follower: Follower,
    /// `None` until the first load.
    seen: Mutex<Option<ChangeNo>>,
}

impl Index {
    pub fn new(
        library: Library,
        encoders: Encoders,
        graph: Arc<Embedded>,
        follower: Follower,
    ) -> Self {
        Self { library, encoders, graph, follower, seen: Mutex::default() }
    }

    pub fn graph(&self) -> &Arc<Embedded> {
        &self.graph
    }

    pub fn encoders(&self) -> &Encoders {
        &self.encoders
    }

    /// Catches up with every write so far, from any process. With none, it is one small query.
    pub async fn refresh(&self) -> Result<()> {
        let mut seen = self.seen.lock().await;
        let (last, changes) = match *seen {
            Some(seen) => self.library.changes_since(seen).await?,
            None => (self.library.last_change().await?, vec![Change::Everything]),
        };
        if changes.contains(&Change::Everything) {
            self.load().await?;
        }
        let changed = changes.iter().filter_map(|change| match change {
            Change::Track(track) => Some(*track),
            _ => None,
        });
        for tracks in changed.collect::<Vec<_>>().chunks(PAGE) {
            let facts = self.library.facts(&self.encoders, tracks).await?;
            let listed: HashSet<_> = facts.iter().map(|facts| facts.id).collect();
            let gone: Vec<_> = tracks.iter().copied().filter(|id| !listed.contains(id)).collect();
            self.apply(&facts, &gone);
        }
        let is_of_taste = |change: &Change| matches!(change, Change::Taste(_) | Change::Everything);
        if changes.iter().any(is_of_taste) {
            // One listener has no others to learn from.
            let is_shared = self.library.profiles().await?.len() > 1;
            let listeners = if is_shared { self.library.listeners().await? } else { Vec::new() };
            self.graph.update_listeners(&listeners);
        }
        *seen = Some(last);
        Ok(())
    }

    async fn load(&self) -> Result<()> {
        let mut gone: HashSet<_> = self.graph.tracks().into_iter().collect();
        self.graph.forget_extras();
        let mut after = None;
        loop {
            let page = self.library.facts_page(&self.encoders, after, PAGE as u32).await?;
            let Some(last) = page.last() else { break };
            after = Some(last.id);
            page.iter().for_each(|facts| _ = gone.remove(&facts.id));
            self.apply(&page, &[]);
        }
        self.apply(&[], &Vec::from_iter(gone));
        Ok(())
    }

    fn apply(&self, tracks: &[TrackFacts], gone: &[TrackId]) {
        self.graph.update(tracks, gone);
        (self.follower)(tracks, gone);
    }
}
