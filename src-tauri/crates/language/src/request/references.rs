//! Artists whom the library lacks, and films, places and scenes, as guesses at their sound.

use std::ops::Range;

use segue_domain::{Concept, EntityKind, Facet, Missing, Part, Wish};

use super::{
    Reader,
    findings::{Finding, Findings},
};
use crate::{
    Vocabulary,
    knowledge::{KnownArtist, Reference},
    tagger::{Leaning, Span, SpanKind},
};

/// What each concept of an artist or a reference weighs, the most telling first.
const WEIGHTS: [f32; 4] = [1.0, 0.6, 0.4, 0.3];
/// Files are mostly tagged with broad genres, so the first genre's parent and grandparent count too.
const BROADER: [f32; 2] = [0.8, 0.5];
const LANGUAGE: f32 = 0.8;
const VOICE: f32 = 0.25;
const ERA: f32 = 0.4;
/// In words. Each Chinese character is one.
const LONGEST_REFERENCE: usize = 10;

/// The parts that ask for music like an artist's. Empty if Segue does not know them.
pub fn sound_of(name: &str) -> Vec<Part> {
    let Some(artist) = KnownArtist::called(name) else { return Vec::new() };
    let mut parts = mix(artist.genres());
    let language = artist.language().filter(|id| id.0 != "lang-en");
    let language = language.and_then(|id| Vocabulary::builtin().get(&id));
    parts.extend(language.map(|language| guess(language, LANGUAGE)));
    parts.extend(artist.voice().map(|voice| guess(voice, VOICE)));
    parts
}

impl Reader<'_> {
    /// Reads the reference or the absent artist that a span names. Returns the words that it took.
    pub(super) fn find_reference(
        &self,
        span: &Span,
        findings: &mut Findings,
    ) -> Option<Range<usize>> {
        let found = self.reference_in(span).or_else(|| self.proper_name_at(span.words.start));
        if let Some((words, reference)) = found {
            let mut parts = mix(reference.concepts());
            let era = reference.years().map(|bounds| Part::inferred(Wish::Year { bounds }, ERA));
            parts.extend(era.map(|era| Part { guessed: true, ..era }));
            // "No Disney" says nothing against every mood of its songs.
            if !matches!(span.leaning, Leaning::Want | Leaning::Like) {
                parts.truncate(1);
            }
            let span = Span { kind: SpanKind::Film, ..span.clone() };
            findings.found.extend(parts.into_iter().map(|part| Finding::new(part, &span)));
            return Some(words);
        }
        let written = self.message.written(&span.words);
        let is_telling = span.words.len() > 1 || span.leaning == Leaning::Like;
        let is_artist = is_telling
            && self.has_unknown(&span.words)
            && !self.is_in_han(&span.words, 2)
            && KnownArtist::credited_as(written).is_some();
        let missing = Missing { kind: EntityKind::Artist, name: written.into(), translated: None };
        findings.missing.extend(is_artist.then_some((missing, span.leaning)));
        is_artist.then(|| span.words.clone())
    }

    /// The longest reference in a span.
    fn reference_in(&self, span: &Span) -> Option<(Range<usize>, Reference)> {
        let Range { start, end } = span.words;
        let lengths = (1..=span.words.len().min(LONGEST_REFERENCE)).rev();
        let mut runs =
            lengths.flat_map(|length| (start..=end - length).map(move |at| at..at + length));
        runs.find_map(|words| {
            let reference = Reference::called(self.message.written(&words))?;
            self.is_meant(reference, &words, span).then_some((words, reference))
        })
    }

    /// "Blue Note" is a label, though "blue" is a mood and the span may end there.
    fn proper_name_at(&self, start: usize) -> Option<(Range<usize>, Reference)> {
        let longest = (start + LONGEST_REFERENCE).min(self.message.tokens.len());
        (start + 2..=longest).rev().find_map(|end| {
            let words = start..end;
            let reference = Reference::called(self.message.written(&words))?;
            let is_vocabulary = self.message.phrase_at(start).is_some_and(|it| it.words.end >= end);
            let is_free = words.clone().all(|word| self.mention_at(word).is_none())
                && self.tagging.span_at(end - 1).is_none();
            let is_proper = !reference.is_a_title() && !is_vocabulary && !self.is_in_han(&words, 2);
            (is_proper && is_free).then_some((words, reference))
        })
    }

    /// "Drive" and "Her" are films only where the tagger says so, and "Motown" is a genre already.
    fn is_meant(&self, reference: Reference, words: &Range<usize>, span: &Span) -> bool {
        let is_whole = *words == span.words;
        let is_long = words.len() > 1 && !self.is_in_han(words, 2);
        let is_one_phrase =
            self.message.phrase_at(words.start).is_some_and(|it| it.words == *words);
        match span.kind {
            SpanKind::Film if is_whole => reference.is_a_title() || !is_one_phrase,
            _ if !self.has_unknown(words) => false,
            SpanKind::Film => true,
            SpanKind::Scene if reference.is_a_title() => is_long && is_whole,
            kind if kind.is_name() => is_whole && (is_long || !reference.is_a_title()),
            _ => is_long || !reference.is_a_title(),
        }
    }

    fn has_unknown(&self, words: &Range<usize>) -> bool {
        words.clone().any(|word| self.message.is_unknown(word))
    }

    /// Whether the words are Chinese characters, and no more than `most` of them.
    fn is_in_han(&self, words: &Range<usize>, most: usize) -> bool {
        words.len() <= most && self.message.tokens[words.start].is_han()
    }
}

fn mix(concepts: impl Iterator<Item = &'static Concept>) -> Vec<Part> {
    let mut weighed = Vec::from_iter(concepts.zip(WEIGHTS));
    let genre = weighed.first().map(|(first, _)| *first).filter(|it| it.facet == Facet::Genre);
    let broader = genre.into_iter().flat_map(|it| Vocabulary::builtin().lineage(&it.id).skip(1));
    for (concept, weight) in broader.zip(BROADER) {
        match weighed.iter_mut().find(|(known, _)| known.id == concept.id) {
            Some((_, known)) => *known = known.max(weight),
            None => weighed.push((concept, weight)),
        }
    }
    weighed.into_iter().map(|(concept, weight)| guess(concept, weight)).collect()
}

fn guess(concept: &Concept, weight: f32) -> Part {
    let wish = Wish::Concept { id: concept.id.clone(), facet: concept.facet };
    Part { guessed: true, ..Part::inferred(wish, weight) }
}
