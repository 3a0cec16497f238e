//! What ranking asks of the graph, and what comes back.

use std::collections::{BTreeMap, HashSet};

use crate::{
    AlbumId, ArtistId, Bounds, ConceptId, Descriptors, Embedding, Facet, LabelSource, Mode, Named,
    RecordingId, Stance, TrackId,
};

/// A playable track, with all that ranking may know of it.
#[derive(Debug, Clone, PartialEq)]
pub struct Candidate {
    pub id: TrackId,
    pub recording: RecordingId,
    pub title: String,
    pub artists: Vec<Named<ArtistId>>,
    pub album: Option<Named<AlbumId>>,
    pub disc_no: Option<u16>,
    pub track_no: Option<u16>,
    pub year: Option<u16>,
    pub duration_s: Option<f64>,
    pub traits: Vec<Trait>,
    pub descriptors: Option<Descriptors>,
    pub embedding: Option<Embedding>,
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

/// How many [`cues`] follow the tags: tempo, mode and energy.
pub const DESCRIPTOR_CUES: usize = 3;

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
    /// When set, no other track.
    pub only: Option<HashSet<TrackId>>,
    /// Neither these, nor another copy of their recordings.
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
    /// Failing that, an analysed track is of the kind if this reads above zero.
    pub ear: Option<Gauge>,
    /// Whether a track with lyrics is of the kind, whatever the ear says.
    pub sung: bool,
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
    /// How many tracks carry each concept, as their own or inferred.
    pub carriers: BTreeMap<ConceptId, usize>,
    /// Analysed tracks, drawn evenly; all of them in a small library.
    pub sample: Vec<Candidate>,
}
