//! Finds the sound for words that the vocabulary lacks, by their nearness to described situations.

use std::{collections::BTreeMap, sync::LazyLock};

use segue_domain::{Concept, ConceptId, Facet, SoundProfile, dot, resource};
use serde::Deserialize;

use crate::Vocabulary;

/// Further than this from every sentence, a request is not understood.
const NEAR_ENOUGH: f32 = 0.36;
const NEIGHBOURS: usize = 12;
/// A sentence this much further than the nearest has about a third of its say.
const TEMPERATURE: f32 = 0.06;
/// A bare name is near to many short texts that do not mean it.
const NAME_HANDICAP: f32 = 0.07;

#[derive(Deserialize)]
struct Written {
    chat: String,
    noise: String,
    concepts: BTreeMap<ConceptId, String>,
}

#[derive(Clone, Copy)]
enum Meaning {
    Chat,
    Noise,
    Situation(&'static Concept),
    Name(&'static Concept),
}

static BANK: LazyLock<Vec<(String, Meaning)>> = LazyLock::new(|| {
    let written: Written =
        toml::from_str(resource!("vocabulary/situations.toml")).expect("situations.toml is valid");
    let vocabulary = Vocabulary::builtin();
    let described = written.concepts.iter().map(|(id, lines)| {
        (
            lines,
            Meaning::Situation(vocabulary.get(id).expect("a situation calls for a known concept")),
        )
    });
    let lists = [(&written.chat, Meaning::Chat), (&written.noise, Meaning::Noise)]
        .into_iter()
        .chain(described);
    let sentences = lists
        .flat_map(|(lines, meaning)| lines.lines().map(move |line| (line.to_owned(), meaning)));
    let mut names: Vec<_> =
        vocabulary.synonyms().iter().filter(|(name, _)| name.chars().nth(1).is_some()).collect();
    names.sort_unstable();
    let names = names.into_iter().filter_map(|(name, id)| {
        let concept = vocabulary.get(id)?;
        let is_shown = [&concept.en, &concept.zh].contains(&name);
        (concept.facet == Facet::Mood || concept.facet == Facet::Scenario && is_shown)
            .then(|| (name.clone(), Meaning::Name(concept)))
    });
    sentences.chain(names).collect()
});

/// The bank's sentences, as the text encoder's vectors.
pub struct Situations {
    vectors: Vec<Vec<f32>>,
    /// Of the English sentences, and of the Chinese. Short texts of one language are all alike to
    /// the encoder, and differ only around these.
    centres: [Vec<f32>; 2],
}

#[derive(Debug, Clone, PartialEq)]
pub enum Impression {
    Unknown,
    Music {
        /// With their shares, which sum to 1, the largest first.
        concepts: Vec<(&'static Concept, f32)>,
        /// The cosine of the nearest sentence.
        nearness: f32,
    },
}

impl Situations {
    /// What [`Self::new`] needs the vectors of.
    pub fn sentences() -> impl Iterator<Item = &'static str> {
        BANK.iter().map(|(sentence, _)| sentence.as_str())
    }

    pub fn new(vectors: Vec<Vec<f32>>) -> Self {
        let centre = |script: usize| {
            let own =
                vectors.iter().zip(Self::sentences()).filter(|(_, text)| script_of(text) == script);
            let own: Vec<_> = own.map(|(vector, _)| vector).collect();
            let mean =
                |at: usize| own.iter().map(|vector| vector[at]).sum::<f32>() / own.len() as f32;
            (0..own.first().map_or(0, |vector| vector.len())).map(mean).collect::<Vec<_>>()
        };
        let centres = [centre(0), centre(1)];
        let vectors = vectors.iter().zip(Self::sentences());
        Self {
            vectors: vectors
                .map(|(vector, text)| centred(vector, &centres[script_of(text)]))
                .collect(),
            centres,
        }
    }

    pub fn impression(&self, words: &str, vector: &[f32]) -> Impression {
        let request = &centred(vector, &self.centres[script_of(words)]);
        let cosine = |(vector, &(_, meaning)): (&Vec<f32>, &(String, Meaning))| {
            let handicap = if matches!(meaning, Meaning::Name(_)) { NAME_HANDICAP } else { 0.0 };
            (dot(vector, request) - handicap, meaning)
        };
        let mut near: Vec<_> = self.vectors.iter().zip(&*BANK).map(cosine).collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        let nearness = match near.first() {
            Some(&(cosine, _)) if cosine < NEAR_ENOUGH => return Impression::Unknown,
            Some((_, Meaning::Chat | Meaning::Noise)) | None => return Impression::Unknown,
            Some(&(cosine, _)) => cosine,
        };
        let mut concepts: Vec<(&Concept, f32)> = Vec::new();
        for &(cosine, meaning) in near.iter().take(NEIGHBOURS) {
            let (Meaning::Situation(concept) | Meaning::Name(concept)) = meaning else { continue };
            let say = ((cosine - nearness) / TEMPERATURE).exp();
            match concepts.iter_mut().find(|(known, _)| known.id == concept.id) {
                Some((_, total)) => *total += say,
                None => concepts.push((concept, say)),
            }
        }
        let total: f32 = concepts.iter().map(|(_, say)| say).sum();
        concepts.iter_mut().for_each(|(_, say)| *say /= total);
        concepts.sort_by(|a, b| b.1.total_cmp(&a.1));
        Impression::Music { concepts, nearness }
    }
}

fn script_of(text: &str) -> usize {
    usize::from(text.contains(segue_domain::fold::is_han))
}

fn centred(vector: &[f32], centre: &[f32]) -> Vec<f32> {
    let moved: Vec<_> = vector.iter().zip(centre).map(|(value, centre)| value - centre).collect();
    let length = dot(&moved, &moved).sqrt().max(f32::MIN_POSITIVE);
    moved.into_iter().map(|value| value / length).collect()
}

/// The concepts' sounds, each by its share.
pub(crate) fn blend(concepts: &[(&Concept, f32)]) -> SoundProfile {
    let mut blend = SoundProfile::default();
    for (concept, share) in concepts.iter().filter(|(_, share)| *share > 0.05) {
        for (name, weight) in &concept.sound.mix {
            *blend.mix.entry(name.clone()).or_default() += share * weight;
        }
        for (total, level) in [
            (&mut blend.valence, concept.sound.valence),
            (&mut blend.arousal, concept.sound.arousal),
        ] {
            *total = level.map(|level| total.unwrap_or(0.0) + share * level).or(*total);
        }
    }
    blend
}
