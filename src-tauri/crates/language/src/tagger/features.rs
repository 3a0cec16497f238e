//! What the tagger is shown of each word. Training reads the same, through `segue-bench features`.

use std::ops::Range;

use segue_domain::{Facet, PieceState};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    grammar::Role,
    message::{Message, Sense},
    text::{self, Gap},
};

/// How many rows the tagger's table of spellings has.
const SPELLINGS: u64 = 12_000;
const FACETS: [Facet; 7] = [
    Facet::Genre,
    Facet::Mood,
    Facet::Scenario,
    Facet::Theme,
    Facet::Language,
    Facet::Region,
    Facet::Instrument,
];
const GAPS: [Gap; 5] = [Gap::None, Gap::Space, Gap::List, Gap::Comma, Gap::Stop];

/// One word, as the tagger sees it.
pub struct WordFeatures {
    /// Its bytes in the text.
    pub place: Range<usize>,
    /// The mean of the text encoder's states for its pieces. Empty without the encoder.
    pub state: Vec<f32>,
    /// Rows of the table of spellings: the word, its pairs with its neighbours, and its two ends.
    pub spellings: [u32; 4],
    /// Its capitals, the punctuation around it, and what the vocabulary knows of it.
    pub flags: Vec<bool>,
}

/// Whether a word is in a run that spells one of the library's names. A long name has two words, or
/// three Chinese characters. Training imagines these, in `scripts/reader/library.py`.
#[derive(Debug, Default, Clone, Copy)]
pub struct NameMatch {
    pub artist: bool,
    pub long_artist: bool,
    /// A title, an album or a work.
    pub piece: bool,
    pub long_piece: bool,
}

/// The words of a text, given the text encoder's states for it.
pub fn word_features(text: &str, pieces: &[PieceState]) -> Vec<WordFeatures> {
    of(&Message::new(text), pieces)
}

pub(super) fn of(message: &Message, pieces: &[PieceState]) -> Vec<WordFeatures> {
    let mut words = Vec::with_capacity(message.tokens.len());
    for (at, token) in message.tokens.iter().enumerate() {
        let first = pieces.partition_point(|piece| piece.place.end <= token.place.start);
        let count = pieces[first..].partition_point(|piece| piece.place.start < token.place.end);
        let own = &pieces[first..first + count];
        let mut flags = shape_flags(message, at);
        flags.extend(sense_flags(message, at));
        // A piece may hold several Chinese characters, which then share its state.
        flags.push(own.first().is_some_and(|piece| piece.place.start < token.place.start));
        words.push(WordFeatures {
            place: token.place.clone(),
            state: mean(own),
            spellings: spellings(message, at),
            flags,
        });
    }
    words
}

fn mean(pieces: &[PieceState]) -> Vec<f32> {
    let mut mean = vec![0.0; pieces.first().map_or(0, |piece| piece.state.len())];
    for piece in pieces {
        for (total, value) in mean.iter_mut().zip(&piece.state) {
            *total += value / pieces.len() as f32;
        }
    }
    mean
}

fn spellings(message: &Message, at: usize) -> [u32; 4] {
    let word_at = |at: usize| message.tokens.get(at).map_or("", |token| token.text.as_str());
    let word = word_at(at);
    let pair = |first: &str, second: &str| format!("{first} {second}");
    let row = |key: &str, seed| (xxh3_64_with_seed(key.as_bytes(), seed) % SPELLINGS) as u32;
    let before = pair(word_at(at.wrapping_sub(1)), word);
    if message.tokens[at].is_han() {
        let after = pair(word, word_at(at + 1));
        return [row(word, 0), row(&before, 1), row(&after, 2), row("", 3)];
    }
    let head = &word[..word.floor_char_boundary(4)];
    let tail = &word[word.floor_char_boundary(word.len().saturating_sub(3))..];
    [row(word, 0), row(&before, 1), row(head, 4), row(tail, 5)]
}

fn shape_flags(message: &Message, at: usize) -> Vec<bool> {
    let token = &message.tokens[at];
    let after = message.text_after(at);
    let mut flags = vec![
        token.capital,
        token.possessive,
        token.is_han(),
        token.text.starts_with(char::is_numeric),
        message.quotations.iter().any(|quoted| quoted.contains(&at)),
        at == 0,
        after.contains(['?', '？']),
        after.contains(['-', '–']),
    ];
    flags.extend(GAPS.map(|gap| token.gap == gap));
    flags.extend(GAPS.map(|gap| text::gap(after) == gap));
    flags
}

fn sense_flags(message: &Message, at: usize) -> Vec<bool> {
    let phrase = message.phrase_at(at);
    let sense = phrase.map(|phrase| &phrase.sense);
    let facet = match sense {
        Some(Sense::Concept(concept) | Sense::Comparative(concept)) => Some(concept.facet),
        _ => None,
    };
    let role = message.role_at(at);
    let mut flags = vec![
        phrase.is_none(),
        phrase.is_some_and(|phrase| phrase.words.start == at),
        matches!(sense, Some(Sense::Comparative(_))),
        matches!(sense, Some(Sense::Range(_))),
        matches!(sense, Some(Sense::Amount(wish)) if wish.is_size()),
        matches!(sense, Some(Sense::Amount(wish)) if !wish.is_size()),
        matches!(sense, Some(Sense::Place(_))),
        matches!(role, Some(Role::Vocals | Role::Instrumental)),
        matches!(role, Some(Role::Music | Role::Playlist)),
        role == Some(Role::No),
    ];
    flags.extend(FACETS.map(|known| facet == Some(known)));
    flags
}
