//! What turns share: the graph, the reader, and what is known of the library's sound.

use std::sync::{Arc, Mutex, PoisonError};

use segue_domain::{Concepts, ProfileId, Timestamp};
use segue_graph::Graph;
use segue_library::Library;
use segue_recommend::{Hearing, Log, Taste, Tuning};

use crate::{Reader, SelectError, Selector};

pub struct Agent {
    library: Library,
    graph: Arc<dyn Graph>,
    concepts: Arc<Concepts>,
    tag_names: Vec<String>,
    reader: Reader,
    hearing: Mutex<Option<Arc<Hearing>>>,
}

impl Agent {
    pub fn new(
        library: Library,
        graph: Arc<dyn Graph>,
        concepts: Arc<Concepts>,
        tag_names: Vec<String>,
        reader: Reader,
    ) -> Self {
        Self { library, graph, concepts, tag_names, reader, hearing: Mutex::default() }
    }

    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    /// Chooses tracks for one listener, as their taste stands at `now`.
    pub async fn selector(
        &self,
        profile: ProfileId,
        tuning: Tuning,
        now: Timestamp,
    ) -> Result<Selector, SelectError> {
        let (signals, preferences) =
            tokio::try_join!(self.library.signals(profile), self.library.preferences(profile))?;
        let (hearing, log) = (self.hearing().await?, Log::read(&signals, now));
        let telling = self.graph.candidates(log.telling()).await?;
        let reader = self.reader.clone();
        let stated = tokio::task::spawn_blocking(move || reader.stated(&preferences)).await?;
        Ok(Selector {
            library: self.library.clone(),
            graph: self.graph.clone(),
            reader: self.reader.clone(),
            taste: Arc::new(Taste::new(log, &telling, stated, &hearing)),
            hearing,
            profile,
            tuning,
        })
    }

    /// Made again only when the library has changed.
    async fn hearing(&self) -> Result<Arc<Hearing>, SelectError> {
        let census = self.graph.census().await?;
        let mut known = self.hearing.lock().unwrap_or_else(PoisonError::into_inner);
        known.take_if(|hearing| !Arc::ptr_eq(&hearing.census, &census));
        Ok(known
            .get_or_insert_with(|| {
                Arc::new(Hearing::new(self.concepts.clone(), census, &self.tag_names))
            })
            .clone())
    }
}
