//! The things that a listener can ask for by name, and how each is expected to sound.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{Bounds, Locale, TrackFacts};

/// A stable lower-case slug, unique across facets: `bossa-nova`, `rainy-day`, `lang-ja`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Type)]
pub struct ConceptId(pub String);

impl ConceptId {
    /// The name of a concept that only a library's tags know, whose id is `tag:NAME`.
    pub fn own_name(&self) -> &str {
        self.0.strip_prefix("tag:").unwrap_or(&self.0)
    }
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Type,
)]
#[serde(rename_all = "snake_case")]
pub enum Facet {
    Genre,
    Mood,
    /// An activity or a scene.
    Scenario,
    Theme,
    Language,
    Region,
    Instrument,
}

/// One entry of the vocabulary.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Concept {
    pub id: ConceptId,
    pub facet: Facet,
    pub en: String,
    pub zh: String,
    /// The broader concept that this is a kind of: bebop is jazz.
    pub parent: Option<ConceptId>,
    pub sound: SoundProfile,
}

impl Concept {
    pub fn name(&self, locale: Locale) -> &str {
        match locale {
            Locale::En => &self.en,
            Locale::Zh => &self.zh,
        }
    }
}

/// The vocabulary's entries, for crates that need their meanings but not their words.
#[derive(Debug, Default)]
pub struct Concepts(BTreeMap<ConceptId, Concept>);

impl Concepts {
    pub fn new(concepts: impl IntoIterator<Item = Concept>) -> Self {
        Self(concepts.into_iter().map(|concept| (concept.id.clone(), concept)).collect())
    }

    pub fn get(&self, id: &ConceptId) -> Option<&Concept> {
        self.0.get(id)
    }

    /// In the order of their ids.
    pub fn iter(&self) -> impl Iterator<Item = &Concept> {
        self.0.values()
    }

    /// The concept itself, then each broader one.
    pub fn lineage<'a>(&'a self, id: &ConceptId) -> impl Iterator<Item = &'a Concept> + use<'a> {
        std::iter::successors(self.get(id), move |concept| self.get(concept.parent.as_ref()?))
    }

    /// Whether `id` is `broader`, or a kind of it.
    pub fn is_a(&self, id: &ConceptId, broader: &ConceptId) -> bool {
        self.lineage(id).any(|concept| concept.id == *broader)
    }
}

/// Reads what files say about themselves.
pub trait Lexicon: Send + Sync {
    /// The concepts that a label names; none for junk such as `Other`.
    fn resolve(&self, facet: Facet, label: &str) -> Vec<ConceptId>;

    /// What a track's artist, title and lyrics say of it, each with a confidence from 0 to 1. None of
    /// it goes against the track's own tags.
    fn infer(&self, facts: &TrackFacts) -> Vec<(ConceptId, f32)>;
}

/// How something should sound, in terms that do not depend on any one model's tags.
#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(default)]
pub struct SoundProfile {
    /// Weights, from -1 to 1, on the base sounds of `resources/sounds.toml`.
    pub mix: BTreeMap<String, f32>,
    /// From -1, dark, to 1, bright.
    pub valence: Option<f32>,
    /// From -1, still, to 1, intense.
    pub arousal: Option<f32>,
    /// The usual tempo. A leaning, never a constraint.
    pub bpm: Option<Bounds>,
}

/// A word attached to a track, as its source wrote it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Label {
    pub facet: Facet,
    pub name: String,
    pub source: LabelSource,
    /// From 0 to 1; below 1 only when inferred.
    pub confidence: f32,
}

/// Strongest first: within a facet, a track's labels come from its strongest source alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum LabelSource {
    Listener,
    File,
    Inferred,
}
