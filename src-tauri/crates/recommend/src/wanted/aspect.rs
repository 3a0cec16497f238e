//! One part of a plan, as a score that any track can be given.

use segue_domain::{
    Bounds, Candidate, ConceptId, Facet, Gauge, Link, Measure, Part, Range, Stance, Trait, Wish,
};

use super::constraints::implies_words;
use crate::Hearing;

/// In standard deviations: a file's own word beats nearly anything that the ear can say.
const OWN_LABEL: f32 = 3.5;
/// Times its confidence. A probe that learnt from this library knows more than the general ear.
const INFERRED_LABEL: f32 = 4.0;
/// What is left of the ear's say, once a label has spoken.
const BESIDE_A_LABEL: f32 = 0.4;
/// In standard deviations.
const AUDIBLE: f32 = 0.4;
/// In standard deviations: the reading at which the ear overrules an inferred genre.
const AGAINST: f32 = -1.0;
const USUAL_TEMPO: f32 = 0.3;

#[derive(Debug, Clone)]
pub(crate) struct Aspect {
    pub stance: Stance,
    pub weight: f32,
    pub facet: Option<Facet>,
    /// Its place among the plan's parts.
    pub part: usize,
    /// It is a hard concept, of which a track needs only one in each facet.
    pub is_alternative: bool,
    pub gauge: Option<Gauge>,
    /// Reads above zero when a genre or an instrument is really there, and not just the nearest.
    pub ear: Option<Gauge>,
    /// It is a genre that can be heard, as Christmas music cannot.
    pub is_told_by_ear: bool,
    /// It is a genre or a region that the ear has no tag for.
    pub is_ranked_only: bool,
    /// The concept and its kinds.
    pub labels: Vec<ConceptId>,
    pub range: Option<Range>,
    pub bpm: Option<Bounds>,
}

impl Aspect {
    /// `None` for a part that only says which tracks may be chosen, or how many.
    pub fn of(part: &Part, hearing: &Hearing) -> Option<Self> {
        let plain = Self {
            stance: part.stance,
            weight: part.weight,
            facet: None,
            part: 0,
            is_alternative: false,
            gauge: None,
            ear: None,
            is_told_by_ear: false,
            is_ranked_only: false,
            labels: Vec::new(),
            range: None,
            bpm: None,
        };
        Some(match &part.wish {
            Wish::Concept { id, facet } => {
                let sound = hearing.concepts.get(id).map(|concept| &concept.sound);
                let is_named = matches!(facet, Facet::Genre | Facet::Instrument);
                let mut labels = super::kinds_of(id, hearing);
                labels.retain(|label| !hearing.census.blanket.contains(label));
                Self {
                    facet: Some(*facet),
                    is_alternative: part.hard && part.stance == Stance::Want,
                    gauge: match facet {
                        // A language that a title or an artist told is best heard where someone sings.
                        Facet::Language if part.is_wanted() => Some(hearing.vocals().0.clone()),
                        _ => sound.and_then(|sound| hearing.gauge(sound)),
                    },
                    ear: hearing
                        .concepts
                        .get(id)
                        .filter(|_| is_named)
                        .and_then(|concept| hearing.ear(concept)),
                    bpm: sound.and_then(|sound| sound.bpm),
                    labels,
                    is_told_by_ear: *facet == Facet::Genre && !implies_words(id, hearing),
                    is_ranked_only: matches!(facet, Facet::Genre | Facet::Region)
                        && !hearing.can_name(id),
                    ..plain
                }
            }
            Wish::Sound { profile } => {
                Self { gauge: Some(hearing.gauge(profile)?), bpm: profile.bpm, ..plain }
            }
            Wish::Vocals => {
                Self { gauge: Some(hearing.vocals().0.clone()), weight: 0.5 * part.weight, ..plain }
            }
            _ if part.hard => return None,
            wish => Self { range: Some(range(wish, Stance::Want)?), ..plain },
        })
    }

    /// How much of it the track has, whatever the stance: 0 for an average track, 1 for a clear case.
    pub fn reading(&self, track: &Candidate) -> f32 {
        if let Some(range) = self.range {
            let value = range.measure.of(track.year, track.duration_s, track.descriptors);
            return if range.admits(value) { 1.0 } else { -1.0 };
        }
        let bpm = track.descriptors.and_then(|descriptors| descriptors.bpm);
        let in_tempo = self.bpm.zip(bpm).is_some_and(|(usual, bpm)| usual.contains(bpm.0));
        let heard = self.heard(track) + if in_tempo { USUAL_TEMPO } else { 0.0 };
        match self.label(track) {
            Some(label) if label.is_inferred() => {
                // A namesake's track does not sound like the genre, and loses the label's say.
                let doubt =
                    if self.is_told_by_ear { (heard / AGAINST).clamp(0.0, 1.0) } else { 0.0 };
                let confidence = label.confidence * (1.0 - doubt);
                INFERRED_LABEL * confidence + heard * (1.0 - (1.0 - BESIDE_A_LABEL) * confidence)
            }
            Some(_) => OWN_LABEL + 1.0 + BESIDE_A_LABEL * heard,
            None => heard,
        }
    }

    /// What it adds to a track's relevance.
    pub fn score(&self, track: &Candidate) -> f32 {
        let reading = self.reading(track);
        self.weight
            * match self.stance {
                // Plenty of one thing does not make up for the lack of another.
                Stance::Want => reading.min(1.0) + 0.6 * (reading - 1.0).max(0.0),
                // Nor is the very opposite any better than the absence.
                Stance::Avoid => -(reading + 0.5).max(0.0),
            }
    }

    pub fn heard(&self, track: &Candidate) -> f32 {
        self.gauge
            .as_ref()
            .zip(track.acoustics.as_ref())
            .map_or(0.0, |(gauge, heard)| gauge.read(&heard.cues))
    }

    pub fn is_audible(&self, track: &Candidate) -> bool {
        match (&self.ear, &track.acoustics) {
            (Some(ear), Some(heard)) => ear.read(&heard.cues) > 0.0 && self.heard(track) > 0.0,
            _ => self.heard(track) > AUDIBLE,
        }
    }

    pub fn label<'a>(&self, track: &'a Candidate) -> Option<&'a Trait> {
        let named = track.traits.iter().filter(|one| self.labels.contains(&one.concept));
        named.max_by(|a, b| a.confidence.total_cmp(&b.confidence))
    }

    pub fn links(&self) -> impl Iterator<Item = (Link, f32)> {
        let labels = self.labels.iter().map(|id| (Link::Concept(id.clone()), 2.0 * OWN_LABEL));
        labels.chain(self.range.map(|range| (Link::Range(range), 2.0)))
    }
}

pub(super) fn range(wish: &Wish, stance: Stance) -> Option<Range> {
    let (measure, bounds) = match *wish {
        Wish::Year { bounds } => (Measure::Year, bounds),
        Wish::Tempo { bounds } => (Measure::Tempo, bounds),
        Wish::Energy { bounds } => (Measure::Energy, bounds),
        Wish::Length { bounds } => (Measure::Length, bounds),
        _ => return None,
    };
    Some(Range { measure, bounds, stance })
}
