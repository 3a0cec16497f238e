//! Looks the words of a description or a scene up in the vocabulary, and in the library's own tags.

use std::ops::Range;

use segue_domain::{Concept, Facet, Part, Wish};

use super::{
    Reader,
    findings::{Described, Finding, Findings},
    named,
};
use crate::{
    Vocabulary,
    grammar::{GRAMMAR, Role},
    message::{Phrase, Sense},
    names::Kind,
    tagger::{Leaning, Span, SpanKind},
    text::glued,
};

const A_BIT: f32 = 0.6;
const VERY: f32 = 1.4;
/// A theme is mostly in the words, and an instrument is plainly audible.
const THEME: f32 = 0.7;
const INSTRUMENT: f32 = 1.3;
/// A shorter word is a slip away from too many others.
const SHORTEST_MISTYPED: usize = 6;
const SHORTEST_WITH_WRONG_LETTER: usize = 8;

impl Reader<'_> {
    pub(super) fn describe(&self, span: &Span, findings: &mut Findings) {
        let mut phrases = self.message.phrases_within(&span.words);
        let is_known = |word: &usize| phrases.iter().any(|phrase| phrase.words.contains(word));
        let mut unknown: Vec<_> = span.words.clone().filter(|word| !is_known(word)).collect();
        let before = findings.found.len();
        if let Some(tag) = self.own_tag(&span.words).filter(|_| !unknown.is_empty()) {
            findings.found.push(Finding::new(tag, span));
            (phrases, unknown) = (Vec::new(), Vec::new());
        }
        unknown.retain(|&word| {
            // A scene is everyday prose, in which "finish" is no slip for "Finnish".
            let mended = mended(&self.message.tokens[word].text).filter(|sense| {
                let is_activity =
                    matches!(sense, Sense::Concept(it) if it.facet == Facet::Scenario);
                span.kind == SpanKind::Description || is_activity
            });
            let is_unknown = mended.is_none();
            phrases.extend(mended.map(|sense| Phrase { words: word..word + 1, sense }));
            is_unknown
        });
        phrases.sort_by_key(|phrase| phrase.words.start);
        for (at, phrase) in phrases.iter().enumerate() {
            if self.is_false_friend(phrase, span, &unknown) {
                continue;
            }
            let previous = at.checked_sub(1).map(|at| &phrases[at]);
            let is_negated = previous.is_some_and(|word| {
                word.sense == Sense::Word(Role::No) && word.words.end == phrase.words.start
            });
            let (parts, is_comparative) = parts_of(&phrase.sense, span);
            let leaning = match span.leaning {
                Leaning::Want | Leaning::Like if is_negated => Leaning::Avoid,
                Leaning::Want if is_comparative => Leaning::More,
                leaning => leaning,
            };
            for part in parts {
                let part = Part { weight: part.weight * self.degree(&phrase.words), ..part };
                findings.found.push(Finding { leaning, ..Finding::new(part, span) });
            }
        }
        let is_number = |word| {
            matches!(self.message.phrase_at(word).map(|it| &it.sense), Some(Sense::Amount(_)))
        };
        let is_understood = findings.found.len() > before || span.words.clone().any(is_number);
        findings.described.push(Described { span: span.clone(), unknown, is_understood });
    }

    /// A genre or a mood that only this library's tags know.
    fn own_tag(&self, words: &Range<usize>) -> Option<Part> {
        let key = glued(&self.message.tokens[words.clone()]);
        let mut groups = self.names.find(&key).map(|(group, _)| group);
        let tag = groups.find(|group| matches!(group.kind, Kind::Label(_)))?;
        Some(named::parts(&[tag], None, self.names).0)
    }

    /// "My house" is not a genre, and 快 in 快递 is not "fast".
    fn is_false_friend(&self, phrase: &Phrase, span: &Span, unknown: &[usize]) -> bool {
        if span.kind == SpanKind::Description || phrase.words == span.words {
            return false;
        }
        let words = &self.message.tokens[phrase.words.clone()];
        let is_in_a_word = words.len() == 1
            && words[0].is_han()
            && unknown.iter().any(|word| word.abs_diff(phrase.words.start) == 1);
        let is_for_music_only = matches!(phrase.sense, Sense::Range(_) | Sense::Word(Role::Vocals));
        is_in_a_word || is_for_music_only || GRAMMAR.everyday.contains(&glued(words))
    }

    /// "Very" stands before what it strengthens, and 一点 after what it softens.
    fn degree(&self, words: &Range<usize>) -> f32 {
        let before = words.start.checked_sub(1).and_then(|word| self.message.role_at(word));
        let is_chinese = self.message.tokens[words.start].is_han();
        let after = self.message.role_at(words.end).filter(|_| is_chinese);
        match (before, after) {
            (Some(Role::Very), _) => VERY,
            (Some(Role::Bit), _) | (_, Some(Role::Bit)) => A_BIT,
            _ => 1.0,
        }
    }
}

/// The parts that a phrase stands for, and whether it compares.
fn parts_of(sense: &Sense, span: &Span) -> (Vec<Part>, bool) {
    match sense {
        Sense::Concept(concept) => (concept_parts(concept, span), false),
        Sense::Comparative(concept) => (concept_parts(concept, span), true),
        Sense::Range(range) => {
            (vec![Part::said(range.wish.clone(), range.hard)], range.is_comparative)
        }
        Sense::Word(Role::Vocals) => (vec![Part::said(Wish::Vocals, true)], false),
        Sense::Word(Role::Instrumental) => (vec![Part::said(Wish::Vocals, true).avoided()], false),
        _ => (Vec::new(), false),
    }
}

/// A region that stands for a language brings the language with it.
fn concept_parts(concept: &'static Concept, span: &Span) -> Vec<Part> {
    let vocabulary = Vocabulary::builtin();
    if span.kind == SpanKind::About && concept.facet != Facet::Theme {
        return Vec::new();
    }
    let mut implied = vocabulary.implied(&concept.id).iter().filter_map(|id| vocabulary.get(id));
    let stand_in = implied.next().filter(|_| concept.facet == Facet::Region);
    let is_wanted = !matches!(span.leaning, Leaning::Avoid | Leaning::Less);
    let own = (stand_in.is_none() || is_wanted).then_some(concept);
    let part = |concept: &Concept| {
        let is_fact = match concept.facet {
            // Few files say that they are in English, so "American" cannot insist on it.
            Facet::Language => stand_in.is_none() || concept.id.0 != "lang-en",
            Facet::Genre => true,
            Facet::Region => stand_in.is_none() && concept.sound.mix.is_empty(),
            _ => false,
        };
        let weight = match concept.facet {
            Facet::Theme => THEME,
            Facet::Instrument => INSTRUMENT,
            _ => 1.0,
        };
        let wish = Wish::Concept { id: concept.id.clone(), facet: concept.facet };
        // "A Cuban wedding" only leans towards Cuban music.
        Part { weight, ..Part::said(wish, is_fact && span.kind == SpanKind::Description) }
    };
    stand_in.into_iter().chain(own).map(part).collect()
}

/// What a word with one slip in it was meant to be: "intrumental", "jaz".
fn mended(word: &str) -> Option<Sense> {
    if !word.is_ascii() {
        return None;
    }
    let undoubled = |word: &str| {
        let mut letters = word.as_bytes().to_vec();
        letters.dedup();
        letters
    };
    let is_near = |name: &str| {
        let may_be = name.is_ascii()
            && name.bytes().next() == word.bytes().next()
            && name.len().abs_diff(word.len()) <= 1;
        let has_a_slip = || {
            name.len().min(word.len()) >= SHORTEST_MISTYPED
                && !name.starts_with(word)
                && !is_another_word(name, word)
                && strsim::osa_distance(name, word) == 1
        };
        may_be && (name.len() > word.len() && undoubled(name) == undoubled(word) || has_a_slip())
    };
    let concepts = Vocabulary::builtin().names().map(|(name, it)| (name, Sense::Concept(it)));
    let roles = GRAMMAR.roles.iter().map(|(name, role)| (name.as_str(), Sense::Word(*role)));
    let near = concepts.chain(roles).filter(|(name, _)| is_near(name));
    near.min_by_key(|(name, _)| *name).map(|(_, sense)| sense)
}

/// One changed letter in a short word mostly makes another word: "boring" is no slip for "boxing".
fn is_another_word(name: &str, word: &str) -> bool {
    name.len() < SHORTEST_WITH_WRONG_LETTER && strsim::hamming(name, word) == Ok(1)
}
