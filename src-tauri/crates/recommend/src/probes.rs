//! Small logistic models that learn a library's own genres and moods from its tagged tracks.

use std::collections::{BTreeMap, BTreeSet};

use segue_domain::{Candidate, ConceptId, Concepts, Facet, LabelSource, TrackId, Trait, dot};

use crate::hearing::{sigmoid, sum};

const FACETS: [Facet; 2] = [Facet::Genre, Facet::Mood];
/// Of tracks with a label, and of tracks without it, for it to be learnt.
const FEWEST_EXAMPLES: usize = 5;
const EXAMPLES_A_CONCEPT: usize = 80;
/// The commonest are learnt, in each facet.
const MOST_CONCEPTS: usize = 40;
const FOLDS: usize = 3;
const STEPS: usize = 80;
const DECAY: f32 = 0.03;
/// A label that its probe cannot tell in held-out tracks says nothing of sound. Chance is 0.5.
const LEAST_AUC: f32 = 0.7;
const LEAST_CONFIDENCE: f32 = 0.2;
const MOST_GUESSES: usize = 3;

pub struct Probes {
    scale: Scale,
    probes: Vec<(Trait, Probe)>,
}

/// Standardises features.
#[derive(Default)]
struct Scale {
    means: Vec<f32>,
    spreads: Vec<f32>,
}

struct Probe {
    weights: Vec<f32>,
    bias: f32,
}

type Example<'a> = (&'a [f32], bool);

impl Probes {
    pub fn teaches(facet: Facet) -> bool {
        FACETS.contains(&facet)
    }

    /// The tracks to learn from: some of each common label, evenly spread over the library.
    pub fn syllabus(labelled: &[(TrackId, Vec<Trait>)], junk: &[ConceptId]) -> Vec<TrackId> {
        let mut carriers = BTreeMap::<_, Vec<TrackId>>::new();
        for (track, traits) in labelled {
            lessons(traits, junk).for_each(|one| {
                carriers.entry((one.facet, &one.concept)).or_default().push(*track)
            });
        }
        let mut tracks = BTreeSet::new();
        for facet in FACETS {
            let mut common: Vec<_> = carriers
                .iter_mut()
                .filter(|(key, _)| key.0 == facet)
                .map(|(_, tracks)| tracks)
                .collect();
            common.sort_by_key(|tracks| std::cmp::Reverse(tracks.len()));
            for carriers in common.into_iter().take(MOST_CONCEPTS) {
                carriers.sort_unstable();
                tracks.extend(carriers.iter().step_by(carriers.len().div_ceil(EXAMPLES_A_CONCEPT)));
            }
        }
        tracks.into_iter().collect()
    }

    pub fn fit(tracks: &[Candidate], junk: &[ConceptId], concepts: &Concepts) -> Self {
        let raw: Vec<_> =
            tracks.iter().filter_map(|track| Some((track, features(track)?))).collect();
        let scale = Scale::of(&raw.iter().map(|(_, features)| &features[..]).collect::<Vec<_>>());
        let known: Vec<_> =
            raw.into_iter().map(|(track, features)| (track, scale.apply(features))).collect();
        let taught = known.iter().flat_map(|(track, _)| lessons(&track.traits, junk));
        let taught: BTreeMap<_, _> = taught.map(|one| (&one.concept, one)).collect();
        let probe = |label: &Trait| {
            let example = |(track, features): &'_ (&Candidate, Vec<f32>)| -> Option<bool> {
                let own: Vec<_> =
                    lessons(&track.traits, junk).filter(|one| one.facet == label.facet).collect();
                let is = own.iter().any(|one| {
                    one.concept == label.concept || concepts.is_a(&one.concept, &label.concept)
                });
                // A track tagged only as rock may or may not be metal.
                let may_be = own.iter().any(|one| concepts.is_a(&label.concept, &one.concept));
                (!features.is_empty() && !own.is_empty() && (is || !may_be)).then_some(is)
            };
            let examples: Vec<Example> =
                known.iter().filter_map(|one| Some((&one.1[..], example(one)?))).collect();
            Some((
                Trait { source: LabelSource::Inferred, ..label.clone() },
                Probe::learn(&examples)?,
            ))
        };
        Self { probes: taught.into_values().filter_map(probe).collect(), scale }
    }

    /// Whether a track with these traits lacks a facet that has been learnt.
    pub fn can_add_to(&self, traits: &[Trait]) -> bool {
        self.probes.iter().any(|(label, _)| lacks(traits, label.facet))
    }

    /// Labels for the facets in which the track has none of its own.
    pub fn guess(&self, track: &Candidate) -> Vec<Trait> {
        let Some(features) = features(track).map(|raw| self.scale.apply(raw)) else {
            return Vec::new();
        };
        let guess = |facet: Facet| {
            let probes = self
                .probes
                .iter()
                .filter(|(label, _)| label.facet == facet && lacks(&track.traits, facet));
            let guesses = probes.map(|(label, probe)| Trait {
                confidence: sigmoid(probe.read(&features)),
                ..label.clone()
            });
            let mut guesses: Vec<_> =
                guesses.filter(|guess| guess.confidence >= LEAST_CONFIDENCE).collect();
            guesses.sort_by(|a, b| b.confidence.total_cmp(&a.confidence));
            guesses.into_iter().take(MOST_GUESSES)
        };
        FACETS.into_iter().flat_map(guess).collect()
    }
}

fn lessons<'a>(traits: &'a [Trait], junk: &'a [ConceptId]) -> impl Iterator<Item = &'a Trait> {
    traits.iter().filter(|one| {
        !one.is_inferred() && Probes::teaches(one.facet) && !junk.contains(&one.concept)
    })
}

fn lacks(traits: &[Trait], facet: Facet) -> bool {
    !traits.iter().any(|one| one.facet == facet && !one.is_inferred())
}

fn features(track: &Candidate) -> Option<Vec<f32>> {
    track.acoustics.as_ref().map(|heard| [&heard.vector[..], &heard.cues].concat())
}

impl Scale {
    fn of(rows: &[&[f32]]) -> Self {
        let share = (rows.len() as f32).recip();
        let means = sum(rows.iter().map(|row| (*row, share)));
        let spread = |(at, mean): (usize, &f32)| {
            (rows.iter().map(|row| (row[at] - mean).powi(2)).sum::<f32>() * share).sqrt()
        };
        Self { spreads: means.iter().enumerate().map(spread).collect(), means }
    }

    fn apply(&self, mut row: Vec<f32>) -> Vec<f32> {
        for ((value, mean), spread) in row.iter_mut().zip(&self.means).zip(&self.spreads) {
            // Some units of an embedding hardly ever move, and would then shout.
            *value = ((*value - mean) / spread.max(1e-3)).clamp(-4.0, 4.0);
        }
        row
    }
}

impl Probe {
    /// `None` with too few examples, or if it fails on those held out.
    fn learn(examples: &[Example]) -> Option<Self> {
        let (with, without): (Vec<Example>, Vec<Example>) =
            examples.iter().partition(|example| example.1);
        if with.len().min(without.len()) < FEWEST_EXAMPLES {
            return None;
        }
        let mut areas = 0.0;
        for fold in 0..FOLDS {
            let dealt = with.iter().enumerate().chain(without.iter().enumerate());
            let (held, rest): (Vec<_>, Vec<_>) = dealt.partition(|(at, _)| at % FOLDS == fold);
            let probe =
                Self::descend(&rest.into_iter().map(|(_, example)| *example).collect::<Vec<_>>());
            areas += auc(held
                .into_iter()
                .map(|(_, (features, is))| (probe.read(features), *is))
                .collect());
        }
        (areas / FOLDS as f32 >= LEAST_AUC).then(|| Self::descend(examples))
    }

    /// Gradient descent with momentum. Rare labels are weighted up, though not to parity: a label
    /// of one track in ten should not be guessed for every second one.
    fn descend(examples: &[Example]) -> Self {
        let width = examples[0].0.len();
        let share =
            examples.iter().filter(|example| example.1).count() as f32 / examples.len() as f32;
        let rare = ((1.0 - share) / share).sqrt();
        let (rate, count) = (12.0 / width as f32, examples.len() as f32);
        let mut probe = Self { weights: vec![0.0; width], bias: -rare.ln() };
        let mut momentum = vec![0.0; width];
        for _ in 0..STEPS {
            let error = |&(features, is): &Example| {
                (sigmoid(probe.read(features)) - f32::from(is)) * if is { rare } else { 1.0 }
                    / count
            };
            let errors: Vec<f32> = examples.iter().map(error).collect();
            let gradient =
                sum(examples.iter().zip(&errors).map(|(example, error)| (example.0, *error)));
            for ((weight, momentum), gradient) in
                probe.weights.iter_mut().zip(&mut momentum).zip(gradient)
            {
                *momentum = 0.85 * *momentum + gradient + DECAY * *weight;
                *weight -= rate * *momentum;
            }
            probe.bias -= 2.0 * errors.iter().sum::<f32>();
        }
        probe
    }

    fn read(&self, features: &[f32]) -> f32 {
        dot(&self.weights, features) + self.bias
    }
}

/// The chance that a track with the label reads above one without.
pub(crate) fn auc(mut readings: Vec<(f32, bool)>) -> f32 {
    // Among equals, those with the label go first, so that a tie earns nothing.
    readings.sort_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
    let (mut below, mut with, mut wins) = (0.0, 0.0, 0.0);
    for (_, is) in readings {
        if is { (with, wins) = (with + 1.0, wins + below) } else { below += 1.0 }
    }
    wins / f32::max(with * below, 1.0)
}
