//! The learned tagger. It cuts a message into clauses, and marks the words that matter in each.

mod dislikes;
mod features;
mod labels;
mod network;

use std::ops::Range;

use segue_domain::PieceState;

use self::network::{NETWORK, WordOdds};
pub use self::{
    features::{NameMatch, WordFeatures, word_features},
    labels::{ClauseKind, Leaning, SpanKind},
};
use crate::{
    grammar::{GRAMMAR, Role},
    message::Message,
    text::Gap,
};

/// Keeps a logarithm finite.
const LEAST_ODDS: f32 = 1e-6;

/// A message's clauses and spans. Each list is in order, and its members do not overlap.
#[derive(Debug, Clone)]
pub struct Tagging {
    pub clauses: Vec<Clause>,
    pub spans: Vec<Span>,
    /// For each word. The library's names are weighed against these, and not just against the spans.
    pub words: Vec<WordTag>,
}

#[derive(Debug, Clone)]
pub struct Clause {
    pub kind: ClauseKind,
    pub words: Range<usize>,
    /// The probability of its kind.
    pub sureness: f32,
}

#[derive(Debug, Clone)]
pub struct Span {
    pub kind: SpanKind,
    pub leaning: Leaning,
    pub words: Range<usize>,
}

/// The probabilities that a word is in a span of some kind, and its likeliest leaning.
#[derive(Debug, Clone, Copy)]
pub struct WordTag {
    pub artist: f32,
    pub song: f32,
    pub album: f32,
    /// Of any span at all.
    pub marked: f32,
    pub leaning: Leaning,
}

impl WordTag {
    pub fn name(&self) -> f32 {
        self.artist + self.song + self.album
    }

    fn certain(kind: SpanKind, leaning: Leaning) -> Self {
        Self {
            artist: (kind == SpanKind::Artist).into(),
            song: (kind == SpanKind::Song).into(),
            album: (kind == SpanKind::Album).into(),
            marked: (kind != SpanKind::Talk).into(),
            leaning,
        }
    }
}

impl Tagging {
    /// Without the text encoder's `pieces`, the tagger goes by spelling and the vocabulary alone.
    pub fn learned(message: &Message, pieces: &[PieceState], names: &[NameMatch]) -> Self {
        let mut words = features::of(message, pieces);
        for (word, name) in words.iter_mut().zip(names) {
            word.flags.extend([name.artist, name.long_artist, name.piece, name.long_piece]);
        }
        let mut odds = NETWORK.run(&words);
        for at in 1..odds.len() {
            // The full stop of "Dr. Dre" ends no sentence.
            let is_in_a_name = word_tag(&odds[at - 1]).name() > 0.5 && odds[at].begins_span < 0.5;
            let is_taste = NETWORK.clause_kinds[best(&odds[at].clause)] == ClauseKind::Taste;
            if ends_sentence(message, at - 1) && !is_in_a_name
                || is_taste && adds_own_verb(message, at)
            {
                odds[at].begins_clause = 1.0;
            }
        }
        mark_credited_names(message, &mut odds);
        let mut clauses = Vec::new();
        for (label, words) in runs(&odds, |word| (&word.clause, word.begins_clause)) {
            let sureness = mean(&odds[words.clone()], |word| word.clause[label]);
            clauses.push(Clause { kind: NETWORK.clause_kinds[label], words, sureness });
        }
        let mut spans = Vec::new();
        for (label, words) in runs(&odds, |word| (&word.span, word.begins_span)) {
            let kind = NETWORK.span_kinds[label];
            if kind != SpanKind::Talk {
                spans.push(Span { kind, leaning: leaning(&odds[words.clone()]), words });
            }
        }
        let mut tagging = Self { clauses, spans, words: odds.iter().map(word_tag).collect() };
        dislikes::carry(message, &mut tagging);
        tagging
    }

    /// A tagging that is known for certain, as for the fields of a form or a tool.
    pub fn given(clauses: Vec<Clause>, spans: Vec<Span>) -> Self {
        let length = clauses.last().map_or(0, |clause| clause.words.end);
        let mut words = vec![WordTag::certain(SpanKind::Talk, Leaning::Want); length];
        for span in &spans {
            words[span.words.clone()].fill(WordTag::certain(span.kind, span.leaning));
        }
        Self { clauses, spans, words }
    }

    /// The mean of one probability over some words.
    pub fn odds(&self, words: &Range<usize>, of: impl Fn(&WordTag) -> f32) -> f32 {
        mean(&self.words[words.clone()], of)
    }

    pub fn span_at(&self, word: usize) -> Option<&Span> {
        let at = self.spans.partition_point(|span| span.words.end <= word);
        self.spans.get(at).filter(|span| span.words.contains(&word))
    }

    /// # Panics
    /// If there is no such word. The clauses cover them all.
    pub fn clause_at(&self, word: usize) -> &Clause {
        &self.clauses[self.clauses.partition_point(|clause| clause.words.end <= word)]
    }

    /// The leaning of the first span among some words.
    pub fn leaning(&self, words: &Range<usize>) -> Leaning {
        let span = words.clone().find_map(|word| self.span_at(word));
        span.map_or(self.words[words.start].leaning, |span| span.leaning)
    }
}

/// Capitalised words after "by" are an artist, however unlike a name they look: "by Nobody Atall".
fn mark_credited_names(message: &Message, odds: &mut [WordOdds]) {
    let tokens = &message.tokens;
    for by in (0..tokens.len()).filter(|&word| tokens[word].text == "by" && !tokens[word].capital) {
        let is_in_name = |word: &usize| tokens[*word].capital && tokens[*word].gap == Gap::Space;
        let name = Vec::from_iter((by + 1..tokens.len()).take_while(is_in_name));
        // The "Nobody" of such a name rules nothing out.
        let is_asked_for = !GRAMMAR.patterns.excess.is_in(&message.folded(&(0..by)))
            && !message.has_role(0..by, Role::No)
            && odds[..by]
                .iter()
                .all(|word| word_tag(word).marked < 0.5 || word_tag(word).leaning == Leaning::Want);
        let is_negative = name.first().is_some_and(|&word| tokens[word].text.starts_with("no"));
        for &word in name.iter().filter(|_| is_asked_for && is_negative) {
            odds[word].leaning =
                NETWORK.leanings.iter().map(|it| f32::from(*it == Leaning::Want)).collect();
        }
        let is_missed = name.iter().all(|&word| word_tag(&odds[word]).name() < 0.7);
        if is_missed && name.iter().any(|&word| message.is_unknown(word)) {
            for &word in &name {
                let kinds = NETWORK.span_kinds.iter();
                odds[word].span = kinds.map(|kind| f32::from(*kind == SpanKind::Artist)).collect();
                odds[word].begins_span = f32::from(word == by + 1);
            }
        }
    }
}

/// A statement is kept, and forgotten, in the words of its clause. So no clause spans two sentences.
fn ends_sentence(message: &Message, word: usize) -> bool {
    let after = message.text_after(word);
    after.contains(['。', '！', '\n']) || [". ", "! "].contains(&after)
}

/// "I love folk, but I hate punk" is two statements, of which either can be forgotten.
fn adds_own_verb(message: &Message, word: usize) -> bool {
    let mut words = message.tokens[word..].iter().map(|token| token.text.as_str());
    matches!((words.next(), words.next()), (Some("and" | "but"), Some("i")))
}

fn word_tag(word: &WordOdds) -> WordTag {
    let of = |kind| {
        let at = NETWORK.span_kinds.iter().position(|known| *known == kind);
        at.map_or(0.0, |at| word.span[at])
    };
    WordTag {
        artist: of(SpanKind::Artist),
        song: of(SpanKind::Song),
        album: of(SpanKind::Album),
        marked: 1.0 - of(SpanKind::Talk),
        leaning: leaning(std::slice::from_ref(word)),
    }
}

fn leaning(words: &[WordOdds]) -> Leaning {
    let means = (0..NETWORK.leanings.len()).map(|label| mean(words, |word| word.leaning[label]));
    NETWORK.leanings[best(&means.collect::<Vec<_>>())]
}

fn mean<Word>(words: &[Word], of: impl Fn(&Word) -> f32) -> f32 {
    words.iter().map(of).sum::<f32>() / words.len() as f32
}

fn best(scores: &[f32]) -> usize {
    (0..scores.len()).max_by(|&a, &b| scores[a].total_cmp(&scores[b])).unwrap_or(0)
}

/// The likeliest way to cut words into runs with one label each, by Viterbi's algorithm. `odds`
/// gives a word's probability of each label, and its probability of beginning a run.
fn runs<Word>(
    words: &[Word],
    odds: impl Fn(&Word) -> (&Vec<f32>, f32),
) -> Vec<(usize, Range<usize>)> {
    let log = |odds: f32| odds.max(LEAST_ODDS).ln();
    let mut scores: Vec<f32> = Vec::new();
    // For each word, the best label of the word before, and whether each label begins a run here.
    let mut choices: Vec<(usize, Vec<bool>)> = Vec::new();
    for word in words {
        let (labels, begins) = odds(word);
        let before = best(&scores);
        let anew = scores.get(before).map_or(0.0, |score| score + log(begins));
        scores.resize(labels.len(), f32::NEG_INFINITY);
        let mut starts = Vec::with_capacity(labels.len());
        for (score, odds) in scores.iter_mut().zip(labels) {
            let onward = *score + log(1.0 - begins);
            starts.push(anew > onward);
            *score = anew.max(onward) + log(*odds);
        }
        choices.push((before, starts));
    }
    let mut runs = Vec::new();
    let mut label = best(&scores);
    let mut end = words.len();
    for (at, (before, starts)) in choices.iter().enumerate().rev() {
        if starts[label] {
            runs.push((label, at..end));
            end = at;
            label = *before;
        }
    }
    runs.reverse();
    runs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_doubtful_word_stays_in_its_run_and_a_clear_beginning_cuts_one() {
        let words = [
            (vec![0.9, 0.1], 0.9),
            (vec![0.4, 0.6], 0.05),
            (vec![0.9, 0.1], 0.05),
            (vec![0.9, 0.1], 0.9),
            (vec![0.1, 0.9], 0.6),
        ];
        let cut = runs(&words, |(labels, begins)| (labels, *begins));
        assert_eq!(cut, [(0, 0..3), (0, 3..4), (1, 4..5)]);
        assert_eq!(runs(&words[..0], |(labels, begins)| (labels, *begins)), []);
    }
}
