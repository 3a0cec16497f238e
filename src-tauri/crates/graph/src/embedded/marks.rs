//! Labels as numbered concepts, so that a track's take a few bytes and a test is a look-up.

use std::{collections::HashMap, sync::Arc};

use segue_domain::{ConceptId, Concepts, Facet, Label, LabelSource, Lexicon, TrackFacts, Trait};

/// A [`Trait`], packed.
#[derive(Debug, Clone, Copy)]
pub struct Mark {
    pub concept: usize,
    pub facet: Facet,
    pub source: LabelSource,
    pub confidence: f32,
    /// It was inferred with the track's own labels in sight, and so stands beside them.
    pub stands_beside: bool,
}

impl Mark {
    pub fn is_own(self) -> bool {
        self.source != LabelSource::Inferred
    }

    pub fn language(concept: usize, confidence: f32) -> Self {
        Self::inferred(concept, Facet::Language, confidence)
    }

    fn inferred(concept: usize, facet: Facet, confidence: f32) -> Self {
        Self { concept, facet, source: LabelSource::Inferred, confidence, stands_beside: true }
    }
}

pub struct Glossary {
    lexicon: Arc<dyn Lexicon>,
    concepts: Vec<(ConceptId, Facet)>,
    numbers: HashMap<ConceptId, usize>,
    /// A library repeats a few hundred labels, so each is read once. It starts with the concepts'
    /// own names, which is how inferred labels are written.
    read: HashMap<Facet, HashMap<String, Vec<usize>>>,
}

impl Glossary {
    pub fn new(concepts: &Concepts, lexicon: Arc<dyn Lexicon>) -> Self {
        let mut glossary =
            Self { lexicon, concepts: Vec::new(), numbers: HashMap::new(), read: HashMap::new() };
        for concept in concepts.iter() {
            let number = glossary.enter(&concept.id, concept.facet);
            glossary
                .read
                .entry(concept.facet)
                .or_default()
                .insert(concept.en.clone(), vec![number]);
        }
        glossary
    }

    pub fn len(&self) -> usize {
        self.concepts.len()
    }

    pub fn number(&self, concept: &ConceptId) -> Option<usize> {
        self.numbers.get(concept).copied()
    }

    pub fn id(&self, number: usize) -> &ConceptId {
        &self.concepts[number].0
    }

    pub fn any_language<'a>(&self, concepts: impl IntoIterator<Item = &'a ConceptId>) -> bool {
        let mut numbers = concepts.into_iter().filter_map(|concept| self.number(concept));
        numbers.any(|number| self.concepts[number].1 == Facet::Language)
    }

    pub fn spell(&self, mark: Mark) -> Trait {
        let Mark { concept, facet, source, confidence, .. } = mark;
        Trait { concept: self.id(concept).clone(), facet, source, confidence }
    }

    pub fn marks(&mut self, facts: &TrackFacts) -> Box<[Mark]> {
        let mut marks: Vec<Mark> = Vec::new();
        for label in &facts.labels {
            let Label { source, confidence, .. } = *label;
            self.learn(label);
            for &concept in &self.read[&label.facet][&label.name] {
                let facet = self.concepts[concept].1;
                if !marks.iter().any(|mark| mark.concept == concept && mark.source == source) {
                    marks.push(Mark { concept, facet, source, confidence, stands_beside: false });
                }
            }
        }
        for (id, confidence) in self.lexicon.infer(facts) {
            let Some(concept) = self.number(&id) else { continue };
            match marks.iter_mut().find(|mark| mark.concept == concept) {
                Some(own) if own.is_own() => {}
                // The ear and the names agree, and each would have to be wrong.
                Some(heard) => {
                    heard.confidence = 1.0 - (1.0 - heard.confidence) * (1.0 - confidence);
                    heard.stands_beside = true;
                }
                None => marks.push(Mark::inferred(concept, self.concepts[concept].1, confidence)),
            }
        }
        marks.into()
    }

    fn learn(&mut self, label: &Label) {
        let Label { facet, name, .. } = label;
        if !self.read.get(facet).is_some_and(|read| read.contains_key(name)) {
            let concepts = self.lexicon.resolve(*facet, name);
            let numbers = concepts.iter().map(|id| self.enter(id, *facet)).collect();
            self.read.entry(*facet).or_default().insert(name.clone(), numbers);
        }
    }

    /// A library may have genres that the vocabulary lacks, so the numbering grows.
    fn enter(&mut self, concept: &ConceptId, facet: Facet) -> usize {
        *self.numbers.entry(concept.clone()).or_insert_with(|| {
            self.concepts.push((concept.clone(), facet));
            self.concepts.len() - 1
        })
    }
}

/// The marks that stand: an inferred one gives way to the track's own in that facet.
pub fn standing(marks: &[Mark]) -> impl Iterator<Item = Mark> {
    marks.iter().copied().filter(|mark| {
        mark.is_own()
            || mark.stands_beside
            || !marks.iter().any(|other| other.is_own() && other.facet == mark.facet)
    })
}
