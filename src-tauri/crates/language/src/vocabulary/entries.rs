//! The concept files, as they are written.

use std::collections::BTreeMap;

use segue_domain::{Bounds, Concept, ConceptId, Facet, SoundProfile, resource};
use serde::Deserialize;

use crate::text::items;

const FILES: [(Facet, &str); 7] = [
    (Facet::Genre, resource!("vocabulary/genres.toml")),
    (Facet::Mood, resource!("vocabulary/moods.toml")),
    (Facet::Scenario, resource!("vocabulary/scenarios.toml")),
    (Facet::Theme, resource!("vocabulary/themes.toml")),
    (Facet::Language, resource!("vocabulary/languages.toml")),
    (Facet::Region, resource!("vocabulary/regions.toml")),
    (Facet::Instrument, resource!("vocabulary/instruments.toml")),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    en: String,
    zh: String,
    is: Option<String>,
    #[serde(default)]
    sound: String,
    feel: Option<[f32; 2]>,
    bpm: Option<[f32; 2]>,
    #[serde(default)]
    pub implies: String,
    #[serde(default)]
    pub codes: String,
    #[serde(default)]
    pub countries: String,
}

impl Entry {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        items(&self.en).chain(items(&self.zh))
    }
}

/// Every concept, with the entry that it was made from.
pub(super) fn read() -> Vec<(Concept, Entry)> {
    let mut all = Vec::new();
    for (facet, source) in FILES {
        let entries: BTreeMap<String, Entry> =
            toml::from_str(source).expect("the vocabulary is valid TOML");
        let first = |names: &str| items(names).next().unwrap_or_default().to_owned();
        let concepts: Vec<_> = (entries.iter())
            .map(|(id, entry)| Concept {
                id: ConceptId(id.clone()),
                facet,
                en: first(&entry.en),
                zh: first(&entry.zh),
                parent: entry.is.clone().map(ConceptId),
                sound: sound(entry, &entries),
            })
            .collect();
        all.extend(concepts.into_iter().zip(entries.into_values()));
    }
    all
}

fn sound(entry: &Entry, entries: &BTreeMap<String, Entry>) -> SoundProfile {
    let mut profile = match &entry.is {
        Some(parent) => sound(&entries[parent], entries),
        None => SoundProfile::default(),
    };
    profile.mix.extend(weights(&entry.sound).map(|(name, weight)| (name.to_owned(), weight)));
    if let Some([valence, arousal]) = entry.feel {
        (profile.valence, profile.arousal) = (Some(valence), Some(arousal));
    }
    if let Some([min, max]) = entry.bpm {
        profile.bpm = Some(Bounds::between(min, max));
    }
    profile
}

/// Reads `jazz, brass 0.4` as names with weights.
pub(crate) fn weights(list: &str) -> impl Iterator<Item = (&str, f32)> {
    items(list).map(|item| match item.split_once(' ') {
        Some((name, weight)) => (name, weight.parse().expect("a weight is a number")),
        None => (item, 1.0),
    })
}
