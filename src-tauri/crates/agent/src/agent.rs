//! What turns share: the reader, and what is known of the library's sound.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
    time::SystemTime,
};

use segue_domain::{Concepts, Locale, ProfileId, Timestamp};
use segue_graph::Graph;
use segue_library::{Inventory, Library, SignalLog, Stated};
use segue_recommend::{Hearing, Log, Taste, Tuning};
use tokio::sync::Mutex;

use crate::{Habits, Reader, SelectError, Selector, select::Calendar, statement_for, tools::Desk};
use segue_llm::Toolbox;

pub struct Agent {
    library: Library,
    concepts: Arc<Concepts>,
    tag_names: Vec<String>,
    reader: Reader,
    known: Mutex<Option<Known>>,
    /// Counts the times that the library has changed.
    editions: AtomicU64,
    inventory: Arc<Mutex<Arc<Inventory>>>,
    pub(crate) tools: Toolbox<Desk>,
}

struct Known {
    hearing: Arc<Hearing>,
    logs: HashMap<ProfileId, SignalLog>,
    habits: HashMap<ProfileId, Arc<Habits>>,
}

impl Agent {
    pub fn new(
        library: Library,
        concepts: Arc<Concepts>,
        tag_names: Vec<String>,
        reader: Reader,
    ) -> Self {
        Self {
            library,
            concepts,
            tag_names,
            reader,
            known: Mutex::default(),
            editions: AtomicU64::default(),
            inventory: Arc::default(),
            tools: crate::tools::toolbox(),
        }
    }

    pub fn reader(&self) -> &Reader {
        &self.reader
    }

    /// Chooses tracks for one listener, as their taste stands at `now`.
    pub async fn selector(
        &self,
        graph: Arc<dyn Graph>,
        profile: ProfileId,
        tuning: Tuning,
        now: Timestamp,
    ) -> Result<Selector, SelectError> {
        let (hearing, log, edition) = self.recollect(&*graph, profile, now).await?;
        let habits = self.habits(profile).await?;
        let edition = edition.wrapping_add_signed(habits.edition);
        let telling = graph.candidates(log.telling()).await?;
        let stated = habits.standing().cloned().collect();
        Ok(Selector {
            library: self.library.clone(),
            graph,
            reader: self.reader.clone(),
            taste: Arc::new(Taste::new(log, &telling, stated, &hearing)),
            habits,
            request_terms: Vec::new(),
            joint: None,
            trust: Default::default(),
            hearing,
            edition,
            profile,
            tuning,
            inventory: self.inventory.clone(),
            calendar: Calendar::new(now, jiff::tz::TimeZone::system()),
            collection_depth: 0,
        })
    }

    /// They are read again only when the statements or the library have changed.
    async fn habits(&self, profile: ProfileId) -> Result<Arc<Habits>, SelectError> {
        let state = self.library.profile_state(profile).await?;
        let mut known = self.known.lock().await;
        let held = known.as_ref().and_then(|known| known.habits.get(&profile));
        if let Some(habits) = held.filter(|habits| state.adopted && habits.edition == state.edition)
        {
            return Ok(habits.clone());
        }
        let mut stated = self.library.statements(profile).await?;
        if !state.adopted {
            // An earlier Segue's memory cannot be read, but what it ruled out must stay out.
            let shown = self.library.earlier_preferences(profile).await?.shown;
            stated.extend(shown.iter().rev().map(|preference| Stated {
                node: String::new(),
                statement: statement_for(preference, false, Locale::default()),
                since: SystemTime::now().into(),
            }));
        }
        let reader = self.reader.clone();
        let read = move || Habits::new(&reader, &stated, state.edition);
        let habits = Arc::new(tokio::task::spawn_blocking(read).await?);
        if let Some(known) = known.as_mut().filter(|_| state.adopted) {
            known.habits.insert(profile, habits.clone());
        }
        Ok(habits)
    }

    /// Both are made again only when the library has changed.
    async fn recollect(
        &self,
        graph: &dyn Graph,
        profile: ProfileId,
        now: Timestamp,
    ) -> Result<(Arc<Hearing>, Log, u64), SelectError> {
        let (census, mut known) = (graph.census().await?, self.known.lock().await);
        let is_stale =
            known.take_if(|known| !Arc::ptr_eq(&known.hearing.census, &census)).is_some();
        let library =
            self.editions.fetch_add(is_stale.into(), Ordering::Relaxed) + u64::from(is_stale);
        let Known { hearing, logs, .. } = known.get_or_insert_with(|| Known {
            hearing: Arc::new(Hearing::new(self.concepts.clone(), census, &self.tag_names)),
            logs: HashMap::new(),
            habits: HashMap::new(),
        });
        let log = logs.entry(profile).or_default();
        self.library.catch_up(profile, log).await?;
        let reactions = log.edition.map_or(0, |edition| edition.0);
        let edition = xxhash_rust::xxh3::xxh3_64(bytemuck::bytes_of(&[
            library,
            profile.0.into(),
            reactions as u64,
        ]));
        Ok((hearing.clone(), Log::read(&log.opinions, &log.signals, now), edition))
    }
}
