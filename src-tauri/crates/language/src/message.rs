//! A message as words, with the phrases of the vocabulary and the numbers that stand in it.

use std::ops::Range;

use segue_domain::{Concept, Facet, Wish};

use crate::{
    Vocabulary, amounts,
    grammar::{GRAMMAR, NamedRange, Role},
    patterns::Wording,
    text::{self, Gap, Token, glued},
};

/// The most words that one phrase has.
const LONGEST_PHRASE: usize = 8;

/// What a phrase means, taken alone.
#[derive(Debug, Clone, PartialEq)]
pub enum Sense {
    Word(Role),
    Concept(&'static Concept),
    /// "sadder".
    Comparative(&'static Concept),
    Range(&'static NamedRange),
    /// Years, a tempo, a length or a count, in numbers.
    Amount(Wish),
    /// A place in a list, from 1; -1 is its end.
    Place(i32),
}

#[derive(Debug, Clone)]
pub struct Phrase {
    pub words: Range<usize>,
    pub sense: Sense,
}

pub struct Message<'a> {
    pub text: &'a str,
    pub tokens: Vec<Token>,
    /// In order, and never overlapping.
    pub phrases: Vec<Phrase>,
    /// The runs of words that stand in quotation marks.
    pub quotations: Vec<Range<usize>>,
}

impl<'a> Message<'a> {
    pub fn new(text: &'a str) -> Self {
        let tokens = text::tokens(text);
        let (line, starts) = line(&tokens);
        let token_at = |byte| starts.partition_point(|&start| start < byte);
        let mut numbers = Vec::new();
        for (place, sense) in amounts::find(&line) {
            let words = token_at(place.start)..token_at(place.end);
            if !words.is_empty() {
                numbers.push(Phrase { words, sense });
            }
        }
        let phrases = segment(&tokens, 0..tokens.len(), &numbers);
        let quotations = text::quotations(text, &tokens);
        Self { text, tokens, phrases, quotations }
    }

    pub fn phrase_at(&self, word: usize) -> Option<&Phrase> {
        let at = self.phrases.partition_point(|phrase| phrase.words.end <= word);
        self.phrases.get(at).filter(|phrase| phrase.words.contains(&word))
    }

    pub fn role_at(&self, word: usize) -> Option<Role> {
        match self.phrase_at(word)?.sense {
            Sense::Word(role) => Some(role),
            _ => None,
        }
    }

    pub fn has_role(&self, mut words: Range<usize>, role: Role) -> bool {
        words.any(|word| self.role_at(word) == Some(role))
    }

    /// Whether no phrase explains the word.
    pub fn is_unknown(&self, word: usize) -> bool {
        self.phrase_at(word).is_none()
    }

    /// The phrases of these words taken alone, less the numbers, which the whole message decides.
    pub fn phrases_within(&self, words: &Range<usize>) -> Vec<Phrase> {
        let is_number = |phrase: &&Phrase| matches!(phrase.sense, Sense::Amount(_));
        let mut numbers = Vec::new();
        for number in self.phrases.iter().filter(is_number) {
            let shared = number.words.start.max(words.start)..number.words.end.min(words.end);
            if !shared.is_empty() {
                numbers.push(Phrase { words: shared, sense: Sense::Word(Role::Filler) });
            }
        }
        segment(&self.tokens, words.clone(), &numbers)
    }

    /// The words as the listener wrote them.
    pub fn written(&self, words: &Range<usize>) -> &'a str {
        &self.text[self.tokens[words.start].place.start..self.tokens[words.end - 1].place.end]
    }

    /// The words in the form that patterns are matched against.
    pub fn folded(&self, words: &Range<usize>) -> Wording {
        line(&self.tokens[words.clone()]).0
    }

    /// What stands between a word and the next one, or the end.
    pub fn text_after(&self, word: usize) -> &'a str {
        let end = self.tokens.get(word + 1).map_or(self.text.len(), |next| next.place.start);
        &self.text[self.tokens[word].place.end..end]
    }
}

/// The place in a list that some words point at, from 1; -1 is its end.
pub fn place_in(text: &str) -> Option<i32> {
    Message::new(text).phrases.iter().find_map(|phrase| match phrase.sense {
        Sense::Place(place) => Some(place),
        _ => None,
    })
}

pub fn overlap(a: &Range<usize>, b: &Range<usize>) -> bool {
    a.start < b.end && b.start < a.end
}

/// The folded words as one line, and the byte at which each starts in it.
fn line(tokens: &[Token]) -> (Wording, Vec<usize>) {
    let mut line = String::new();
    let mut starts = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let is_spaced = |before: &Token| {
            let are_latin = !before.is_han() && !token.is_han();
            let are_numbers =
                before.text.ends_with(char::is_numeric) && token.text.starts_with(char::is_numeric);
            are_latin || are_numbers
        };
        match (at.checked_sub(1), token.gap) {
            (None, _) | (_, Gap::None) => {}
            (_, Gap::Comma | Gap::Stop) => line.push(','),
            (Some(before), _) => line.extend(is_spaced(&tokens[before]).then_some(' ')),
        }
        starts.push(line.len());
        line.push_str(&token.text);
    }
    (Wording::new(&line), starts)
}

/// The phrases that cover the most of `words` in the longest pieces, so that 我想家 is 我 and 想家.
fn segment(tokens: &[Token], words: Range<usize>, numbers: &[Phrase]) -> Vec<Phrase> {
    // For each word, the best score from there to the end, and the phrase that starts there.
    let mut best: Vec<(f32, Option<Phrase>)> = vec![(0.0, None); words.len() + 1];
    for start in words.clone().rev() {
        let ends = (start + 1..=words.end.min(start + LONGEST_PHRASE))
            .take_while(|&end| end == start + 1 || tokens[end - 1].gap < Gap::Comma);
        let known = ends.filter_map(|end| {
            let sense = sense(&tokens[start..end])?;
            Some((worth(&sense), Phrase { words: start..end, sense }))
        });
        let counted = numbers.iter().filter(|number| number.words.start == start);
        let at = start - words.start;
        best[at] = (best[at + 1].0, None);
        for (worth, phrase) in known.chain(counted.map(|number| (3.0, number.clone()))) {
            let length = phrase.words.len();
            let total = worth * (length as f32).powi(2) + best[at + length].0;
            if total > best[at].0 {
                best[at] = (total, Some(phrase));
            }
        }
    }
    let mut phrases = Vec::new();
    let mut at = 0;
    while at < words.len() {
        let phrase = best[at].1.take();
        at += phrase.as_ref().map_or(1, |phrase| phrase.words.len());
        phrases.extend(phrase);
    }
    phrases
}

fn worth(sense: &Sense) -> f32 {
    match sense {
        Sense::Word(Role::Filler) => 0.9,
        Sense::Word(_) => 1.2,
        _ => 1.5,
    }
}

fn sense(tokens: &[Token]) -> Option<Sense> {
    let key = glued(tokens);
    let role = GRAMMAR.roles.get(&key).copied();
    if let Some(role) = role.filter(|role| *role != Role::Filler) {
        return Some(Sense::Word(role));
    }
    if let Some(range) = GRAMMAR.ranges.get(&key) {
        return Some(Sense::Range(range));
    }
    if let Some(concept) = Vocabulary::builtin().called(&key) {
        return Some(Sense::Concept(concept));
    }
    if role.is_some() || !key.is_ascii() || tokens.last()?.text.len() < 4 {
        return role.map(Sense::Word);
    }
    inflected(&key)
}

/// A concept's name with an English ending: "sadder", "saddest", "jazzy", "pianos".
fn inflected(key: &str) -> Option<Sense> {
    let vocabulary = Vocabulary::builtin();
    let stemmed = |suffixes: &[&str]| {
        let mut stems =
            suffixes.iter().filter_map(|suffix| key.strip_suffix(suffix)).flat_map(stems);
        stems.find_map(|stem| vocabulary.called(&stem))
    };
    let is_mood = |concept: &&Concept| concept.facet == Facet::Mood;
    let comparative = stemmed(&["er"]).filter(is_mood).or_else(|| {
        // "Jazzier" has two endings.
        vocabulary.called(key.strip_suffix("ier")?)
    });
    if let Some(concept) = comparative {
        return Some(Sense::Comparative(concept));
    }
    let concept = (stemmed(&["est", "ly", "ness"]).filter(is_mood))
        .or_else(|| stemmed(&["ish", "esque"]))
        .or_else(|| vocabulary.called(key.strip_suffix(['s', 'y'])?));
    concept.map(Sense::Concept)
}

/// What a word may have been before its ending: sadd(er), happi(er), gentl(er).
fn stems(cut: &str) -> Vec<String> {
    let undoubled = cut
        .get(..cut.len().saturating_sub(1))
        .filter(|rest| rest.chars().last() == cut.chars().last());
    let with_y = cut.strip_suffix('i').map(|rest| format!("{rest}y"));
    [cut.to_owned(), format!("{cut}e")]
        .into_iter()
        .chain(undoubled.map(str::to_owned))
        .chain(with_y)
        .collect()
}
