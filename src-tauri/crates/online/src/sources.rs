//! Every service that the listener has set up, asked side by side.

use std::{collections::HashMap, time::Duration};

use futures::future::join_all;
use segue_domain::{Discovery, Find, Lookup, fold};
use tokio::time::timeout;

use crate::{Catalogue, Engine, Located, Lrclib, MusicBrainz, OnlineError, site::Result};

pub struct Sources {
    pub catalogues: Vec<Box<dyn Catalogue>>,
    pub engines: Vec<Engine>,
    pub lrclib: Option<Lrclib>,
    pub musicbrainz: Option<MusicBrainz>,
    /// For each source's whole answer.
    pub patience: Duration,
}

/// A source's name, and why it gave nothing.
pub type Outage = (&'static str, OnlineError);

impl Sources {
    pub async fn discover(&self, lookup: &Lookup) -> (Discovery, Vec<Outage>) {
        let finds = self
            .catalogues
            .iter()
            .map(|catalogue| self.in_time(catalogue.id().name(), catalogue.look_up(lookup)));
        let engines =
            self.engines.iter().filter_map(|engine| Some((engine, lookup.news.as_ref()?)));
        let pages = engines.map(|(engine, question)| {
            self.in_time(engine.name(), engine.search(question, lookup.page))
        });
        let (finds, pages) = (finds.collect::<Vec<_>>(), pages.collect::<Vec<_>>());
        let (finds, pages) = tokio::join!(join_all(finds), join_all(pages));
        let mut outages = Vec::new();
        let (finds, mut pages) =
            (interleaved(finds, &mut outages), interleaved(pages, &mut outages));
        let mut links = std::collections::HashSet::new();
        pages.retain(|page| links.insert(page.link.clone()));
        (
            Discovery {
                finds: merged(finds, lookup),
                pages,
                lookup: lookup.clone(),
                ..Discovery::default()
            },
            outages,
        )
    }

    pub async fn locate(&self, find: &Find) -> Result<Located> {
        let catalogue = self.catalogues.iter().find(|catalogue| catalogue.id() == find.source);
        catalogue
            .ok_or_else(|| OnlineError::Said(format!("{} is switched off", find.source.name())))?
            .locate(&find.id)
            .await
    }

    async fn in_time<T>(
        &self,
        name: &'static str,
        asking: impl Future<Output = Result<T>>,
    ) -> std::result::Result<T, Outage> {
        timeout(self.patience, asking)
            .await
            .unwrap_or(Err(OnlineError::TimedOut))
            .map_err(|error| (name, error))
    }
}

/// Each source's first, then each one's second.
fn interleaved<T>(
    answers: Vec<std::result::Result<Vec<T>, Outage>>,
    outages: &mut Vec<Outage>,
) -> Vec<T> {
    let lists =
        answers.into_iter().filter_map(|answer| answer.map_err(|outage| outages.push(outage)).ok());
    let mut placed: Vec<_> = lists.flat_map(|list| list.into_iter().enumerate()).collect();
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, item)| item).collect()
}

/// Each song once, from the source that allows the most. Those that were named come first.
fn merged(finds: Vec<Find>, lookup: &Lookup) -> Vec<Find> {
    let (mut merged, mut places) = (Vec::<Find>::new(), HashMap::new());
    for find in finds {
        let song =
            (fold::identity(&find.title), find.artists.first().map(|name| fold::identity(name)));
        match *places.entry(song).or_insert(merged.len()) {
            place if place == merged.len() => merged.push(find),
            place if find.offer < merged[place].offer => merged[place] = find,
            _ => {}
        }
    }
    let asked = fold::identity(&format!(
        "{} {}",
        lookup.words,
        lookup.translated.as_deref().unwrap_or_default()
    ));
    let is_absent = |name: &String| !asked.contains(&fold::identity(name));
    merged.sort_by_cached_key(|find| (is_absent(&find.title), find.artists.iter().all(is_absent)));
    merged
}
