//! Guesses at the descriptions and scenes that the vocabulary lacks, through the text encoder.

use segue_domain::{Concept, Facet, Locale, Part, Wish};

use super::{
    Reader,
    findings::{Described, Finding, Findings},
    labels::PHRASES,
    linking::Mention,
};
use crate::{
    Impression,
    grammar::Role,
    knowledge::KnownArtist,
    situations::blend,
    tagger::{ClauseKind, Leaning, Span, SpanKind},
};

/// One concept with this share is taken by name, so that tags and probes count for it too.
const CLEARLY: f32 = 0.6;
/// Beside what was said outright, an impression must be at least this near.
const BESIDE_WORDS: f32 = 0.45;
/// With this many unknown words for each known one, the request is a story, and a word such as
/// "work" in it is only its setting.
const STORY_FROM: usize = 2;
const IN_A_STORY: f32 = 0.4;
/// Below this probability of its kind, a clause may be of any.
const UNSURE: f32 = 0.6;
/// Each costs a run of the text encoder.
const MOST_RULED_OUT: usize = 4;
/// How sure a plan is when some of its words were left unread.
const PARTLY_READ: f32 = 0.5;

impl Reader<'_> {
    /// Adds the guesses to the findings, and gives how sure it is of the whole, from 0 to 1.
    pub(super) fn guess(&self, findings: &mut Findings, locale: Locale) -> f32 {
        let is_wanted =
            |words: &Described| matches!(words.span.leaning, Leaning::Want | Leaning::Like);
        let (wanted, others): (Vec<_>, Vec<_>) =
            findings.described.iter().cloned().partition(is_wanted);
        let mut sureness = self.guess_wanted(&wanted, findings, locale);
        let unknown =
            others.iter().filter(|words| !words.is_understood && !words.unknown.is_empty());
        for (at, words) in unknown.enumerate() {
            let written = self.message.written(&words.span.words);
            match (at < MOST_RULED_OUT).then(|| (self.sense)(written)) {
                Some(Impression::Music { concepts, nearness }) if nearness > BESIDE_WORDS => {
                    let part = guessed(concept_wish(concepts[0].0), 1.0);
                    findings.found.push(Finding::new(part, &words.span));
                    sureness = sureness.min(nearness);
                }
                _ => findings.unread.push(written.into()),
            }
        }
        if findings.unread.is_empty() { sureness } else { sureness.min(PARTLY_READ) }
    }

    fn guess_wanted(&self, wanted: &[Described], findings: &mut Findings, locale: Locale) -> f32 {
        let unknown_words = wanted.iter().flat_map(|words| &words.unknown);
        // Two Chinese characters make about one word.
        let halves =
            unknown_words.map(|&word| if self.message.tokens[word].is_han() { 1 } else { 2 });
        let halves: usize = halves.sum();
        if halves == 0 {
            return 1.0;
        }
        let written = wanted.iter().map(|words| self.message.written(&words.span.words));
        let mut impression = (self.sense)(&written.collect::<Vec<_>>().join(", "));
        // The words around the spans may say more: "sugary" alone is no sound, and "sugary singles" is.
        if self.is_one_description() {
            impression = nearer(impression, (self.sense)(self.message.text));
        }
        let mut sureness = PARTLY_READ;
        let mut is_explained = false;
        if let Impression::Music { concepts, nearness } = impression {
            is_explained = add_impression(findings, &concepts, nearness, halves / 2, locale);
            sureness = nearness.min(0.9);
        }
        let is_unread = |words: &&Described| {
            !is_explained && !words.is_understood && words.span.kind != SpanKind::About
        };
        for words in wanted.iter().filter(is_unread).filter(|words| !words.unknown.is_empty()) {
            findings.unread.push(self.message.written(&words.span.words).into());
        }
        sureness
    }

    /// Whether the whole message is one clause that only describes what it wants.
    fn is_one_description(&self) -> bool {
        let describes = |span: &Span| {
            matches!(span.kind, SpanKind::Description | SpanKind::Scene | SpanKind::Film)
                && matches!(span.leaning, Leaning::Want | Leaning::Like)
        };
        self.tagging.clauses.len() == 1 && self.tagging.spans.iter().all(describes)
    }

    /// Whether a message that the tagger was unsure of, or took for a name that nobody has, is better
    /// read as one scene: "let the day's worries drain away".
    pub(super) fn is_rather_a_scene(&self) -> bool {
        let all = 0..self.message.tokens.len();
        let is_unsure = self.tagging.clauses.iter().all(|clause| clause.sureness < UNSURE);
        let is_named =
            [Role::By, Role::Play].into_iter().any(|role| self.message.has_role(all.clone(), role));
        let is_stray = |mention: &Mention| {
            mention.groups.is_empty()
                && mention.words.len() < all.len()
                && !self.message.tokens[mention.words.start].capital
                && self.tagging.leaning(&mention.words) == Leaning::Want
                && KnownArtist::called(self.message.written(&mention.words)).is_none()
        };
        let is_request = self.tagging.clauses.iter().all(|clause| clause.kind == ClauseKind::Ask);
        let is_doubtful = match self.mentions {
            [] => {
                is_unsure
                    && !self.tagging.clauses.iter().any(|clause| {
                        clause.kind.asks_for_music() && clause.kind != ClauseKind::Journey
                    })
            }
            [only] => is_request && is_stray(only) && !is_named && self.tagging.spans.len() == 1,
            _ => false,
        };
        is_doubtful
            && all.filter(|&word| self.message.is_unknown(word)).count() >= 2
            && nearness(&(self.sense)(self.message.text)) > BESIDE_WORDS
    }
}

fn nearness(impression: &Impression) -> f32 {
    match impression {
        Impression::Music { nearness, .. } => *nearness,
        Impression::Unknown => 0.0,
    }
}

fn nearer(one: Impression, other: Impression) -> Impression {
    if nearness(&other) > nearness(&one) { other } else { one }
}

/// Gives whether the findings now say what the impression does.
fn add_impression(
    findings: &mut Findings,
    concepts: &[(&'static Concept, f32)],
    nearness: f32,
    unknown_words: usize,
    locale: Locale,
) -> bool {
    let is_known = |found: &&Finding| {
        let is_aside = found.part.wish.is_size() || matches!(found.part.wish, Wish::Lyrics { .. });
        matches!(found.leaning, Leaning::Want | Leaning::Like) && !is_aside
    };
    let known = findings.found.iter().filter(is_known).count();
    let (first, share) = concepts[0];
    let wish = concept_wish(first);
    if let Some(same) = findings.found.iter().find(|found| found.part.wish == wish) {
        return is_known(&same);
    }
    let has_genre = findings.found.iter().filter(is_known).any(|found| {
        found.part.hard && matches!(found.part.wish, Wish::Concept { facet: Facet::Genre, .. })
    });
    let is_faint = nearness < BESIDE_WORDS || unknown_words < 2 && share < CLEARLY;
    if known > 0 && (is_faint || has_genre && first.facet == Facet::Genre) {
        return false;
    }
    let is_story = unknown_words >= STORY_FROM * known;
    for found in
        findings.found.iter_mut().filter(|found| is_story && found.source == SpanKind::Scene)
    {
        if matches!(
            found.part.wish,
            Wish::Concept { facet: Facet::Scenario | Facet::Instrument, .. }
        ) {
            found.part.weight *= IN_A_STORY;
        }
    }
    let is_clear_genre = first.facet == Facet::Genre && share >= CLEARLY;
    let weight = if is_story || is_clear_genre { 1.0 } else { 0.5 };
    let part = match concepts.get(1).filter(|_| share < CLEARLY) {
        None => guessed(wish, weight),
        Some((second, _)) => {
            let names =
                [("first", first.name(locale).into()), ("second", second.name(locale).into())];
            let label = PHRASES.say(locale, "both", &names);
            Part { label, ..guessed(Wish::Sound { profile: blend(concepts) }, weight) }
        }
    };
    findings.found.push(Finding::wanted(part, SpanKind::Scene));
    true
}

fn concept_wish(concept: &Concept) -> Wish {
    Wish::Concept { id: concept.id.clone(), facet: concept.facet }
}

fn guessed(wish: Wish, weight: f32) -> Part {
    Part { guessed: true, ..Part::inferred(wish, weight) }
}
