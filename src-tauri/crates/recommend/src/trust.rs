//! The say that an extra encoder earns, by how well it predicts the library's own genre tags.

use std::collections::BTreeMap;

use segue_domain::{Candidate, ConceptId, Facet, dot};
use serde::{Deserialize, Serialize};

use crate::{Bearing, Hearing, hearing::sum, hearing::unit, probes::auc};

/// The say of an encoder in a library whose tags are too few to try it on.
const UNTRIED: f32 = 0.15;
/// The shares of a score that are tried.
const SHARES: [f32; 6] = [0.0, 0.15, 0.3, 0.45, 0.6, 0.75];
/// A larger share must raise the area under the curve by this much.
const GAIN: f32 = 0.003;
/// Of tracks with a genre, and of tagged tracks without it, for it to be tried.
const FEWEST_EXAMPLES: usize = 8;
const MOST_GENRES: usize = 8;
/// Of tracks whose pairs are compared.
const MOST_COMPARED: usize = 200;

/// The share of a track's score, from 0 to 1, that the extra encoder decides.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Trust {
    /// In a request that describes a sound.
    pub words: f32,
    /// In "like X".
    pub likeness: f32,
}

/// One case to predict: musicnn's score, the extra encoder's, and the truth.
type Case = (f32, f32, bool);

impl Default for Trust {
    fn default() -> Self {
        Self { words: UNTRIED, likeness: UNTRIED }
    }
}

impl Trust {
    /// The commonest genres that the library's own tags can test, and that the vocabulary names.
    pub fn genres_to_try(hearing: &Hearing) -> Vec<ConceptId> {
        let tagged = tagged(hearing);
        let mut counts = BTreeMap::<_, usize>::new();
        for genre in tagged.iter().flat_map(|track| own_genres(track)) {
            *counts.entry(genre).or_default() += 1;
        }
        counts.retain(|genre, count| {
            hearing.concepts.get(genre).is_some()
                && (tagged.len() - *count).min(*count) >= FEWEST_EXAMPLES
        });
        let mut genres = Vec::from_iter(counts);
        genres.sort_by_key(|(_, count)| std::cmp::Reverse(*count));
        genres.into_iter().take(MOST_GENRES).map(|(genre, _)| genre.clone()).collect()
    }

    /// `described` holds the encoder's vector for each of [`Self::genres_to_try`], if it reads text.
    pub fn earned(hearing: &Hearing, described: &[(ConceptId, Vec<f32>)]) -> Self {
        if Self::genres_to_try(hearing).is_empty() {
            return Self::default();
        }
        let tagged = tagged(hearing);
        let by_words = described
            .iter()
            .filter_map(|(genre, words)| genre_cases(hearing, &tagged, genre, words));
        Self {
            words: best_share(&Vec::from_iter(by_words)),
            likeness: best_share(&[pair_cases(hearing, &tagged)]),
        }
    }
}

/// The sampled tracks that have a genre tag, and that the extra encoder has heard.
fn tagged(hearing: &Hearing) -> Vec<&Candidate> {
    let sample = hearing.census.sample.iter();
    sample.filter(|track| track.extra.is_some() && own_genres(track).next().is_some()).collect()
}

fn own_genres(track: &Candidate) -> impl Iterator<Item = &ConceptId> {
    let own = track.traits.iter().filter(|one| one.facet == Facet::Genre && !one.is_inferred());
    own.map(|one| &one.concept)
}

/// Whether each track is of one genre.
fn genre_cases(
    hearing: &Hearing,
    tagged: &[&Candidate],
    genre: &ConceptId,
    words: &[f32],
) -> Option<Vec<Case>> {
    let gauge = hearing.gauge(&hearing.concepts.get(genre)?.sound)?;
    let bearing = Bearing::new(&hearing.census, Some(words), &[], Trust::default())?;
    let case = |track: &&Candidate| {
        let is_of_it =
            own_genres(track).any(|own| own == genre || hearing.concepts.is_a(own, genre));
        Some((gauge.read(&track.acoustics.as_ref()?.cues), bearing.along(track)?, is_of_it))
    };
    Some(tagged.iter().filter_map(case).collect())
}

/// Whether each two tracks by different artists share a genre.
fn pair_cases(hearing: &Hearing, tagged: &[&Candidate]) -> Vec<Case> {
    let compared = Vec::from_iter(tagged.iter().step_by(tagged.len().div_ceil(MOST_COMPARED)));
    let share = (compared.len() as f32).recip();
    let centre = sum(compared.iter().filter_map(|track| Some((track.extra.as_deref()?, share))));
    let heard = Vec::from_iter(compared.iter().filter_map(|track| {
        let extra = unit(sum([(track.extra.as_deref()?, 1.0), (&centre[..], -1.0)]));
        Some((track, hearing.timbre(track)?, extra))
    }));
    let mut cases = Vec::new();
    for (at, (one, timbre, extra)) in heard.iter().enumerate() {
        for (other, other_timbre, other_extra) in &heard[..at] {
            if !one.artists.iter().any(|artist| other.artists.contains(artist)) {
                let is_alike = own_genres(one).any(|genre| own_genres(other).any(|it| it == genre));
                cases.push((dot(timbre, other_timbre), dot(extra, other_extra), is_alike));
            }
        }
    }
    cases
}

/// The smallest share that predicts these sets of cases about as well as any.
fn best_share(sets: &[Vec<Case>]) -> f32 {
    let area = |share: f32| {
        let blended = |&(own, extra, truth): &Case| ((1.0 - share) * own + share * extra, truth);
        let areas = sets.iter().map(|cases| auc(cases.iter().map(blended).collect()));
        areas.sum::<f32>() / sets.len().max(1) as f32
    };
    let tried = SHARES.map(|share| (share, area(share)));
    let best = tried.iter().map(|(_, area)| *area).fold(0.0, f32::max);
    tried.into_iter().find(|(_, area)| area + GAIN >= best).map_or(0.0, |(share, _)| share)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_encoder_that_predicts_the_tags_earns_a_say() {
        let noise = |n: usize, salt: usize| ((n * n * salt + n) % 101) as f32 / 25.0;
        let cases = |own_skill: f32, extra_skill: f32| {
            let case = |n: usize| {
                let truth = f32::from(n.is_multiple_of(2));
                (
                    own_skill * truth + noise(n, 7),
                    extra_skill * truth + noise(n, 31),
                    n.is_multiple_of(2),
                )
            };
            [Vec::from_iter((0..400).map(case))]
        };
        assert_eq!(best_share(&cases(2.0, -1.0)), 0.0);
        assert!((0.3..=0.6).contains(&best_share(&cases(2.0, 2.0))));
        assert!(best_share(&cases(0.0, 2.0)) >= 0.6);
    }
}
