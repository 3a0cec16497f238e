//! Every run of a message's words that spells something in the library, meant or not.

use std::ops::Range;

use segue_domain::EntityKind;

use crate::{
    Names, is_known_artist,
    message::Message,
    names::{Fit, Group, Kind},
    tagger::NameMatch,
    text::glued,
};

/// The most words that a name is looked for in.
const LONGEST_NAME: usize = 16;
const LONGEST_KNOWN_NAME: usize = 5;

/// Words that are exactly the name, or a known part of the name, of something in the library.
pub struct Match<'n> {
    pub words: Range<usize>,
    pub groups: Vec<(&'n Group, Fit)>,
}

pub fn matches<'n>(message: &Message, names: &'n Names) -> Vec<Match<'n>> {
    let tokens = &message.tokens;
    let mut found = Vec::new();
    for start in 0..tokens.len() {
        for end in start + 1..=tokens.len().min(start + LONGEST_NAME) {
            let key = glued(&tokens[start..end]);
            let mut groups: Vec<_> = names.find(&key).collect();
            let may_be_possessive = tokens[end - 1].possessive || message.is_unknown(end - 1);
            if let Some(owner) =
                key.strip_suffix('s').filter(|_| groups.is_empty() && may_be_possessive)
            {
                groups = names.find(owner).filter(|(group, _)| group.kind.is_person()).collect();
            }
            if !groups.is_empty() {
                found.push(Match { words: start..end, groups });
            }
        }
    }
    found
}

/// The whole names among the matches, word by word, as the tagger is shown them. A well-known artist
/// counts though the library lacks them, or "Daft Punk" would be taken for a kind of punk.
pub fn by_word(message: &Message, matches: &[Match]) -> Vec<NameMatch> {
    let mut words = vec![NameMatch::default(); message.tokens.len()];
    for found in matches {
        let is_long = is_long(message, &found.words);
        let whole = found.groups.iter().filter(|(_, fit)| *fit == Fit::Whole);
        let mut kinds = whole.filter_map(|(group, _)| kind_of(group));
        let is_artist = kinds.clone().any(|kind| kind == EntityKind::Artist);
        let is_piece = kinds.any(|kind| kind != EntityKind::Artist);
        for word in &mut words[found.words.clone()] {
            word.artist |= is_artist;
            word.long_artist |= is_artist && is_long;
            word.piece |= is_piece;
            word.long_piece |= is_piece && is_long;
        }
    }
    for start in 0..words.len() {
        for end in start + 2..=words.len().min(start + LONGEST_KNOWN_NAME) {
            let run = start..end;
            let is_telling =
                is_long(message, &run) && run.clone().any(|word| message.is_unknown(word));
            if is_telling && is_known_artist(message.written(&run)) {
                for word in &mut words[run] {
                    word.artist = true;
                    word.long_artist = true;
                }
            }
        }
    }
    words
}

/// Long enough that a match is seldom chance: two words, or three Chinese characters.
pub fn is_long(message: &Message, words: &Range<usize>) -> bool {
    words.len() > 1 + usize::from(message.tokens[words.start].is_han())
}

/// `None` for a genre or a mood.
pub fn kind_of(group: &Group) -> Option<EntityKind> {
    match group.kind {
        Kind::Artist(_) | Kind::Composer => Some(EntityKind::Artist),
        Kind::Title => Some(EntityKind::Title),
        Kind::Album(_) => Some(EntityKind::Album),
        Kind::Work(_) => Some(EntityKind::Work),
        Kind::Label(_) => None,
    }
}
