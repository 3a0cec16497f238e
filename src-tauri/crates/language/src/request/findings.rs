//! What the names, descriptions, numbers and facts of one clause mean, each taken alone.

use std::ops::Range;

use segue_domain::{EntityKind, Facet, Missing, Part, Wish};

use super::{Reader, library_facts, linking::Mention, named};
use crate::{
    grammar::{GRAMMAR, Role},
    knowledge::KnownArtist,
    message::{Sense, overlap},
    tagger::{Clause, Leaning, Span, SpanKind},
    text::glued,
};

/// A concept that stands in no span still counts, if the tagger gave it this probability of one.
const NEARLY_MARKED: f32 = 0.08;
const NEARLY_MARKED_EVERYDAY: f32 = 0.3;

/// One wish, before its leaning is applied.
#[derive(Debug, Clone)]
pub struct Finding {
    pub part: Part,
    pub leaning: Leaning,
    pub source: SpanKind,
    /// The part that asks for tracks which resemble it, if it is a name.
    pub likeness: Option<Part>,
    /// It is an artist who is named only to say whose title is meant.
    pub is_credit: bool,
}

#[derive(Debug, Default)]
pub struct Findings {
    pub found: Vec<Finding>,
    pub missing: Vec<(Missing, Leaning)>,
    /// The descriptions and scenes, known or not, in the order of the message.
    pub described: Vec<Described>,
    /// Words that should have named something, and do not.
    pub unread: Vec<String>,
}

/// A description or a scene.
#[derive(Debug, Clone)]
pub struct Described {
    pub span: Span,
    /// Its words that the vocabulary lacks.
    pub unknown: Vec<usize>,
    /// Whether any of its words gave a finding.
    pub is_understood: bool,
}

impl Finding {
    pub fn new(part: Part, span: &Span) -> Self {
        Self { leaning: span.leaning, ..Self::wanted(part, span.kind) }
    }

    pub fn wanted(part: Part, source: SpanKind) -> Self {
        Self { part, leaning: Leaning::Want, source, likeness: None, is_credit: false }
    }
}

impl Findings {
    pub fn extend(&mut self, other: Self) {
        self.found.extend(other.found);
        self.missing.extend(other.missing);
        self.described.extend(other.described);
        self.unread.extend(other.unread);
    }
}

impl Reader<'_> {
    pub(super) fn findings(&self, clause: &Clause) -> Findings {
        let mut findings = Findings::default();
        let mut word = clause.words.start;
        while word < clause.words.end {
            word = self.find_from(word, clause, &mut findings).max(word + 1);
        }
        // "Tarantino soundtrack" asks for what is in his films, which no file tags as a soundtrack.
        if findings.found.iter().any(|found| found.source == SpanKind::Film && found.part.guessed) {
            let is_soundtrack = |found: &&mut Finding| matches!(&found.part.wish, Wish::Concept { id, .. } if id.0 == "soundtrack");
            findings
                .found
                .iter_mut()
                .filter(is_soundtrack)
                .for_each(|found| found.part.hard = false);
        }
        findings
    }

    /// Reads whatever begins at `word`, and gives the word after it.
    fn find_from(&self, word: usize, clause: &Clause, findings: &mut Findings) -> usize {
        if let Some(mention) = self.mention_at(word) {
            if mention.words.start == word {
                self.find_name(mention, findings);
            }
            return mention.words.end;
        }
        let span = self.tagging.span_at(word);
        let phrase = self.message.phrase_at(word).filter(|phrase| phrase.words.start == word);
        match (span, phrase) {
            (Some(span), _) if span.words.start == word || self.follows_a_name(word) => {
                let end = (word..span.words.end).find(|&at| self.mention_at(at).is_some());
                let span =
                    self.widened(Span { words: word..end.unwrap_or(span.words.end), ..*span });
                self.find_in_span(&span, clause, findings);
                span.words.end
            }
            (None, Some(phrase)) if matches!(phrase.sense, Sense::Amount(_)) => {
                self.find_amounts(&(word..word + 1), findings);
                word + 1
            }
            (None, Some(phrase)) if self.is_nearly_marked(&phrase.words, &phrase.sense) => {
                let leaning = self.tagging.leaning(&phrase.words);
                let span =
                    Span { kind: SpanKind::Description, leaning, words: phrase.words.clone() };
                self.describe(&span, findings);
                span.words.end
            }
            _ => word + 1,
        }
    }

    fn find_in_span(&self, span: &Span, clause: &Clause, findings: &mut Findings) {
        let written = self.message.written(&span.words);
        let may_refer = span.kind.is_name()
            || matches!(span.kind, SpanKind::Description | SpanKind::Scene | SpanKind::Film);
        if may_refer && let Some(taken) = self.find_reference(span, findings) {
            return self.describe_around(span, &taken, findings);
        }
        match span.kind {
            // The linker found these words too unlike a name.
            SpanKind::Artist | SpanKind::Song | SpanKind::Album => {
                self.describe(&Span { kind: SpanKind::Description, ..span.clone() }, findings)
            }
            SpanKind::Description | SpanKind::Scene => {
                self.find_amounts(&span.words, findings);
                self.describe(span, findings);
            }
            SpanKind::Film => self.find_film(span, clause, findings),
            // "Music from Jamaica" is not about Jamaica.
            SpanKind::About if self.follows(&span.words, "from") => {
                self.describe(&Span { kind: SpanKind::Description, ..span.clone() }, findings)
            }
            SpanKind::About => {
                let about = Part::said(Wish::Lyrics { about: written.into() }, false);
                findings.found.push(Finding::new(about, span));
                self.describe(span, findings);
            }
            SpanKind::Talk
            | SpanKind::Item
            | SpanKind::ItsArtist
            | SpanKind::ItsAlbum
            | SpanKind::Similar
            | SpanKind::Who
            | SpanKind::Thing => {}
            _ => {
                self.find_sizes(&span.words, findings);
                let whole_clause = self.message.written(&clause.words);
                let parts = library_facts::parts(span, written, whole_clause);
                if parts.is_empty() {
                    findings.unread.push(written.into());
                }
                findings
                    .found
                    .extend(parts.into_iter().map(|part| Finding::wanted(part, span.kind)));
            }
        }
    }

    fn find_name(&self, mention: &Mention, findings: &mut Findings) {
        let leaning = self.leaning_of(mention);
        if mention.groups.is_empty() {
            let written = self.message.written(&mention.words);
            let span = Span { kind: mention.kind.into(), leaning, words: mention.words.clone() };
            // "Lord of the Rings" looks like an album, and is a film.
            let is_credited = self.message.role_at(mention.words.end) == Some(Role::By);
            let is_artist =
                mention.kind == EntityKind::Artist && KnownArtist::called(written).is_some();
            if !is_credited && !is_artist && self.find_reference(&span, findings).is_some() {
                return;
            }
            let name = written.strip_suffix("'s").or(written.strip_suffix("’s")).unwrap_or(written);
            let is_likened = mention.words.start == 1 && self.follows(&mention.words, "like");
            let leaning = if is_likened { Leaning::Like } else { leaning };
            let missing = Missing { kind: mention.kind, name: name.into(), translated: None };
            return findings.missing.push((missing, leaning));
        }
        // "No Marley" rules out every Marley.
        let is_ruled_out = matches!(leaning, Leaning::Avoid | Leaning::Less);
        let meant = if is_ruled_out && mention.is_guess { mention.groups.len() } else { 1 };
        for first in 0..meant {
            let credit = self.credit_beside(mention).map(|artist| &artist.groups[..]);
            let (part, likeness) = named::parts(&mention.groups[first..], credit, self.names);
            findings.found.push(Finding {
                part: Part { guessed: mention.is_guess, ..part },
                leaning,
                source: SpanKind::Artist,
                likeness: Some(Part { guessed: mention.is_guess, ..likeness }),
                is_credit: mention.is_credit,
            });
        }
    }

    /// A title and its artist lean one way, and the tagger may have seen that in only one of them.
    fn leaning_of(&self, mention: &Mention) -> Leaning {
        let own = self.tagging.leaning(&mention.words);
        let at = self.mentions.partition_point(|other| other.words.start < mention.words.start);
        let is_pair = |other: &&Mention| {
            let is_near = other.words.start.abs_diff(mention.words.end) <= 1
                || mention.words.start.abs_diff(other.words.end) <= 1;
            is_near && other.is_credit != mention.is_credit
        };
        let beside = [at + 1, at.wrapping_sub(1)].map(|at| self.mentions.get(at));
        match beside.into_iter().flatten().find(is_pair) {
            Some(other) if own == Leaning::Want => self.tagging.leaning(&other.words),
            _ => own,
        }
    }

    fn credit_beside(&self, piece: &Mention) -> Option<&Mention<'_>> {
        let at = self.mentions.partition_point(|other| other.words.start < piece.words.start);
        let owns = |artist: &&Mention| {
            artist.is_credit && artist.groups.iter().any(|group| group.meets(piece.groups[0]))
        };
        let beside = [at + 1, at.wrapping_sub(1)].map(|at| self.mentions.get(at));
        beside.into_iter().flatten().find(owns).filter(|_| !piece.groups[0].kind.is_person())
    }

    /// Reads the rest of a span, of which a reference has `taken` some words.
    fn describe_around(&self, span: &Span, taken: &Range<usize>, findings: &mut Findings) {
        let sides = [span.words.start..taken.start, taken.end..span.words.end];
        for words in sides.into_iter().filter(|words| !words.is_empty()) {
            if matches!(span.kind, SpanKind::Description | SpanKind::Scene) {
                self.find_amounts(&words, findings);
                self.describe(&Span { words, ..span.clone() }, findings);
            }
        }
    }

    /// The words of a film that Segue does not know are not a description: "The Long Run" is not for
    /// running. Where nothing calls them a film, they may be a scene after all, and are a guess.
    fn find_film(&self, span: &Span, clause: &Clause, findings: &mut Findings) {
        let mut described = Findings::default();
        self.describe(&Span { kind: SpanKind::Description, ..span.clone() }, &mut described);
        let is_one_concept = described.found.len() == 1
            && described.described.iter().all(|words| words.unknown.is_empty());
        if is_one_concept {
            return findings.extend(described);
        }
        if !self.message.has_role(clause.words.clone(), Role::Film) {
            described.described.iter_mut().for_each(|words| words.span.kind = SpanKind::Scene);
            for found in &mut described.found {
                found.part = Part { guessed: true, hard: false, ..found.part.clone() };
            }
            return findings.extend(described);
        }
        findings.unread.push(self.message.written(&span.words).into());
        if matches!(span.leaning, Leaning::Want | Leaning::Like) {
            let id = segue_domain::ConceptId("soundtrack".into());
            let part = Part::inferred(Wish::Concept { id, facet: Facet::Genre }, 0.5);
            findings.found.push(Finding::new(Part { guessed: true, ..part }, span));
        }
    }

    /// Years, tempos, lengths and sizes that begin among `words`.
    fn find_amounts(&self, words: &Range<usize>, findings: &mut Findings) {
        for phrase in self.message.phrases.iter().filter(|it| words.contains(&it.words.start)) {
            let Sense::Amount(wish) = &phrase.sense else { continue };
            // "Like these two songs" asks for no number of tracks.
            let before =
                phrase.words.start.checked_sub(1).map(|word| &*self.message.tokens[word].text);
            if matches!(before, Some("these" | "those")) && wish.is_size() {
                continue;
            }
            // "Nothing over 120 BPM" holds its own negation, and then no span begins where it does.
            let span = self.tagging.span_at(phrase.words.start).filter(|_| !wish.is_size());
            let is_negated = !self.message.has_role(phrase.words.clone(), Role::No)
                && span.is_some_and(|span| span.leaning == Leaning::Avoid);
            // "A 1940s detective film" is an image, and not a year of release.
            let is_image = span.is_some_and(|span| span.kind == SpanKind::Scene);
            let amount =
                Finding::wanted(Part::said(wish.clone(), !is_image), SpanKind::Description);
            let leaning = if is_negated { Leaning::Avoid } else { Leaning::Want };
            findings.found.push(Finding { leaning, ..amount });
        }
    }

    /// "My top ten" is an order and a count.
    fn find_sizes(&self, words: &Range<usize>, findings: &mut Findings) {
        let mut amounts = Findings::default();
        self.find_amounts(words, &mut amounts);
        amounts.found.retain(|amount| matches!(amount.part.wish, Wish::Count { .. }));
        findings.extend(amounts);
    }

    /// Joins the spans that one phrase was cut into, such as "hip" and "hop", and takes in the rest
    /// of a concept that the span ends in the middle of.
    fn widened(&self, mut span: Span) -> Span {
        while let Some(next) = self.tagging.span_at(span.words.end) {
            let phrase = self.message.phrase_at(span.words.end);
            let is_cut = phrase.is_some_and(|phrase| overlap(&phrase.words, &span.words));
            let is_free = next.words.clone().all(|word| self.mention_at(word).is_none());
            if !is_cut || !is_free || next.leaning != span.leaning {
                break;
            }
            span.words.end = next.words.end;
        }
        let last = self.message.phrase_at(span.words.end - 1);
        if let Some(concept) = last.filter(|phrase| matches!(phrase.sense, Sense::Concept(_))) {
            let is_free =
                |word| self.tagging.span_at(word).is_none() && self.mention_at(word).is_none();
            if (span.words.end..concept.words.end).all(is_free) {
                span.words.end = span.words.end.max(concept.words.end);
            }
        }
        span
    }

    fn is_nearly_marked(&self, words: &Range<usize>, sense: &Sense) -> bool {
        let is_named = matches!(sense, Sense::Concept(_) | Sense::Comparative(_));
        let is_free = words.clone().all(|word| self.tagging.span_at(word).is_none());
        // "My house" is seldom a genre, and "oh and country as well" is.
        let is_everyday = GRAMMAR.everyday.contains(&glued(&self.message.tokens[words.clone()]));
        let clause = self.tagging.clause_at(words.start).words.clone();
        let is_all_there_is = clause
            .into_iter()
            .all(|word| words.contains(&word) || self.message.role_at(word).is_some());
        let least = if is_everyday { NEARLY_MARKED_EVERYDAY } else { NEARLY_MARKED };
        is_named
            && is_free
            && (is_all_there_is || self.tagging.odds(words, |word| word.marked) > least)
    }

    fn follows(&self, words: &Range<usize>, word: &str) -> bool {
        words.start > 0 && self.message.tokens[words.start - 1].text == word
    }

    fn follows_a_name(&self, word: usize) -> bool {
        word > 0 && self.mention_at(word - 1).is_some()
    }

    pub(super) fn mention_at(&self, word: usize) -> Option<&Mention<'_>> {
        let at = self.mentions.partition_point(|mention| mention.words.end <= word);
        self.mentions.get(at).filter(|mention| mention.words.contains(&word))
    }
}
