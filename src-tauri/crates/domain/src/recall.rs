//! What ranking asks of the graph, and what comes back.

use std::{
    collections::{BTreeSet, HashSet},
    sync::Arc,
};

use crate::{
    AlbumId, ArtistId, Bounds, ConceptId, Descriptors, EntityKind, Facet, LabelSource, Mode, Named,
    ProfileId, RecordingId, Stance, TrackId,
};

/// A track, with all that ranking may know of it.
#[derive(Debug, Clone, PartialEq)]
pub struct Candidate {
    pub id: TrackId,
    pub recording: RecordingId,
    /// Equal for tracks with one title and artist, however they are spelt; `None` with no artist.
    pub song: Option<u64>,
    pub title: String,
    pub artists: Vec<Named<ArtistId>>,
    pub album: Option<Named<AlbumId>>,
    pub disc_no: Option<u16>,
    pub track_no: Option<u16>,
    pub year: Option<u16>,
    pub duration_s: Option<f64>,
    pub traits: Vec<Trait>,
    pub descriptors: Option<Descriptors>,
    pub acoustics: Option<Acoustics>,
    /// From the extra encoder, and of unit length.
    pub extra: Option<Vec<f32>>,
    pub has_lyrics: bool,
}

/// What the acoustic encoder heard.
#[derive(Debug, Clone, PartialEq)]
pub struct Acoustics {
    /// Of unit length.
    pub vector: Vec<f32>,
    /// See [`cues`].
    pub cues: Vec<f32>,
}

/// A label, read as a concept.
#[derive(Debug, Clone, PartialEq)]
pub struct Trait {
    pub concept: ConceptId,
    pub facet: Facet,
    pub source: LabelSource,
    pub confidence: f32,
}

impl Trait {
    pub fn is_inferred(&self) -> bool {
        self.source == LabelSource::Inferred
    }
}

/// A linear reading of what analysis heard: `weights · cues + bias`.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Gauge {
    /// One for each of a track's [`cues`].
    pub weights: Vec<f32>,
    pub bias: f32,
}

impl Gauge {
    pub fn read(&self, cues: &[f32]) -> f32 {
        crate::dot(&self.weights, cues) + self.bias
    }

    /// Adds `times` the other's reading to this one's.
    pub fn add(&mut self, other: &Gauge, times: f32) {
        self.weights.resize(self.weights.len().max(other.weights.len()), 0.0);
        self.weights.iter_mut().zip(&other.weights).for_each(|(own, other)| *own += times * other);
        self.bias += times * other.bias;
    }

    pub fn raised(self, by: f32) -> Self {
        Self { bias: self.bias + by, ..self }
    }
}

/// The names of the [`cues`] that follow the tags.
pub const DESCRIPTOR_CUES: [&str; 3] = ["tempo", "major", "energy"];

/// The numbers that a [`Gauge`] weighs: the logarithm of each tag's probability, then the tempo in
/// octaves from 110 BPM, the mode (1 major, -1 minor) and the energy.
pub fn cues(tags: &[f32], descriptors: Option<Descriptors>) -> Vec<f32> {
    // Below this a model is only saying "no" more loudly.
    const FLOOR: f32 = 1e-4;
    // Music with no beat is felt as slow.
    const NO_BEAT: f32 = -0.7;
    let measured = descriptors.map_or([0.0, 0.0, 0.5], |descriptors| {
        [
            descriptors.bpm.map_or(NO_BEAT, |bpm| (bpm.0 / 110.0).log2()),
            descriptors.key.map_or(0.0, |key| if key.mode() == Mode::Major { 1.0 } else { -1.0 }),
            descriptors.energy,
        ]
    });
    tags.iter().map(|p| p.max(FLOOR).ln()).chain(measured).collect()
}

/// What every recalled track must satisfy. Each lane applies it before taking its best, and what
/// is not known of a track never satisfies it.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Constraints {
    /// When set, only these and other copies of their recordings.
    pub only: Option<HashSet<TrackId>>,
    /// When set, only these very tracks: another copy may be in another folder or format.
    pub among: Option<Arc<HashSet<TrackId>>>,
    /// Neither these, nor another copy of their recordings or songs.
    pub never: HashSet<TrackId>,
    /// When any are given, by one of them.
    pub artists: Vec<ArtistId>,
    pub not_artists: Vec<ArtistId>,
    /// When any are given, on one of them.
    pub albums: Vec<AlbumId>,
    pub not_albums: Vec<AlbumId>,
    pub ranges: Vec<Range>,
    /// A track passes at least one test of each group.
    pub tests: Vec<Vec<Test>>,
    /// Admits tracks that the listener keeps out of recommendations.
    pub by_name: bool,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Range {
    pub measure: Measure,
    pub bounds: Bounds,
    pub stance: Stance,
}

impl Range {
    pub fn admits(self, value: Option<f32>) -> bool {
        value.is_some_and(|value| self.bounds.contains(value) == (self.stance == Stance::Want))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Year,
    Tempo,
    Energy,
    Length,
}

impl Measure {
    pub fn of(
        self,
        year: Option<u16>,
        duration_s: Option<f64>,
        descriptors: Option<Descriptors>,
    ) -> Option<f32> {
        match self {
            Self::Year => year.map(f32::from),
            Self::Tempo => Some(descriptors?.bpm?.0),
            Self::Energy => Some(descriptors?.energy),
            Self::Length => duration_s.map(|seconds| seconds as f32),
        }
    }
}

/// Whether a track is of some kind. The first evidence that it has decides: its own traits, then
/// inferred ones, then the ear.
#[derive(Debug, Clone, PartialEq)]
pub struct Test {
    pub stance: Stance,
    /// A track with one of these, its own or inferred, is of the kind.
    pub is: Vec<ConceptId>,
    /// Failing that, a track that has one of these as its own is not.
    pub is_not: Vec<ConceptId>,
    /// Failing that, a track is of the kind if this reads above zero, and one that has not been
    /// analysed fails the test whatever its stance.
    pub ear: Option<Gauge>,
    /// Whether a track with lyrics is of the kind, whatever the ear says.
    pub sung: bool,
}

/// One lane of recall: an order in which to take the tracks that satisfy the constraints.
#[derive(Debug, Clone, PartialEq)]
pub enum Query {
    /// Tracks with any of these links, by the sum of their weights and the gauge's reading. The
    /// seed breaks ties.
    Linked { links: Vec<(Link, f32)>, gauge: Option<Gauge>, seed: u64 },
    /// Analysed tracks, by the gauge's reading plus their vector's product with `direction`.
    Sound { gauge: Option<Gauge>, direction: Option<Vec<f32>> },
    /// Tracks with lyrics, by their cosine to this vector of the text encoder.
    Lyrics { meaning: Vec<f32> },
    /// Tracks that the extra encoder has heard, by their vector's product with `direction`.
    Extra { direction: Vec<f32> },
    /// All tracks, shuffled.
    Any { seed: u64 },
    /// What other listeners like, each counting once for every one of `tracks` that they like too.
    AlsoLiked { listener: ProfileId, tracks: Vec<TrackId> },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Link {
    /// Counts by the trait's confidence.
    Concept(ConceptId),
    Artist(ArtistId),
    Album(AlbumId),
    Track(TrackId),
    Range(Range),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hit {
    pub track: TrackId,
    pub score: f32,
}

/// An artist, an album or a track that some words may mean.
#[derive(Debug, Clone, PartialEq, serde::Serialize, specta::Type)]
pub struct Entity {
    pub kind: EntityKind,
    pub id: u32,
    pub name: String,
    /// 1 for the very name.
    pub likeness: f32,
}

impl Entity {
    pub fn best(mut all: Vec<Self>, limit: usize) -> Vec<Self> {
        all.sort_by(|a, b| b.likeness.total_cmp(&a.likeness).then(a.id.cmp(&b.id)));
        all.truncate(limit);
        all
    }
}

/// The library at a glance: what "typical" means in it.
#[derive(Debug, Default, Clone, PartialEq)]
pub struct Census {
    /// Playable tracks.
    pub tracks: usize,
    pub analysed: usize,
    /// Concepts that so many tracks carry as their own that they tell none apart: a ripper's
    /// default, or a library of one genre.
    pub blanket: Vec<ConceptId>,
    /// Concepts that some track carries, as its own or inferred.
    pub carried: BTreeSet<ConceptId>,
    /// Analysed tracks, drawn evenly; all of them in a small library.
    pub sample: Vec<Candidate>,
}

impl Census {
    /// Whether analysis is as good as done. A few files always fail to decode.
    pub fn is_mostly_analysed(&self) -> bool {
        self.analysed * 10 >= self.tracks * 9
    }
}
