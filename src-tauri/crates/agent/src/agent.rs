//! What turns share: the graph, the reader, and what is known of the library's sound.

use std::{collections::HashMap, sync::Arc};

use segue_domain::{Concepts, ProfileId, Timestamp};
use segue_graph::Graph;
use segue_library::{Library, SignalLog};
use segue_recommend::{Hearing, Log, Taste, Tuning};
use tokio::sync::Mutex;

use crate::{Reader, SelectError, Selector};

pub struct Agent {
    library: Library,
    graph: Arc<dyn Graph>,
    concepts: Arc<Concepts>,
    tag_names: Vec<String>,
    reader: Reader,
    known: Mutex<Option<Known>>,
}

struct Known {
    hearing: Arc<Hearing>,
    logs: HashMap<ProfileId, SignalLog>,
}

impl Agent {
    pub fn new(
        library: Library,
        graph: Arc<dyn Graph>,
        concepts: Arc<Concepts>,
        tag_names: Vec<String>,
        reader: Reader,
    ) -> Self {
        Self { library, graph, concepts, tag_names, reader, known: Mutex::default() }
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
        let (hearing, log) = self.recollect(profile, now).await?;
        let preferences = self.library.preferences(profile).await?;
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

    /// Both are made again only when the library has changed.
    async fn recollect(
        &self,
        profile: ProfileId,
        now: Timestamp,
    ) -> Result<(Arc<Hearing>, Log), SelectError> {
        let (census, mut known) = (self.graph.census().await?, self.known.lock().await);
        known.take_if(|known| !Arc::ptr_eq(&known.hearing.census, &census));
        let Known { hearing, logs } = known.get_or_insert_with(|| Known {
            hearing: Arc::new(Hearing::new(self.concepts.clone(), census, &self.tag_names)),
            logs: HashMap::new(),
        });
        let log = logs.entry(profile).or_default();
        self.library.catch_up(profile, log).await?;
        Ok((hearing.clone(), Log::read(&log.signals, now)))
    }
}
