//! What a search can find in a track's names, and how typed text is matched against it.
//!
//! A track's search text is folded lines: title, artists, album, other names. Where it has Chinese,
//! a tab follows, then the same lines in pinyin, and their initials. The text is stored, so a change
//! to this layout or to the folding needs a migration.

use memchr::memmem::Finder;
use segue_domain::fold;

use crate::{Error, Result, Tags};

/// In characters.
const LONGEST_SEARCH: usize = 1000;

pub(crate) fn search_text(tags: &Tags, artists: &[&str]) -> String {
    let mut others = [&tags.credit, &tags.album_artist, &tags.composer, &tags.work, &tags.movement]
        .into_iter()
        .flatten()
        .chain(&tags.artists)
        .map(String::as_str)
        .filter(|name| !artists.contains(name))
        .collect::<Vec<_>>();
    others.dedup();
    let lines = [
        folded(&tags.title),
        artists.iter().map(|name| folded(name)).collect::<Vec<_>>().join(" "),
        folded(tags.album.as_deref().unwrap_or_default()),
        others.into_iter().map(folded).collect::<Vec<_>>().join(" "),
    ];
    let mut text = lines.join("\n");
    if !text.is_ascii() && text.chars().any(fold::is_han) {
        let (full, initials) = (spelt(&text, usize::MAX), spelt(&text, 1));
        text.extend(["\t", &full, "\n", &initials]);
    }
    text
}

/// What a name sorts by: Chinese goes among the rest by its pinyin.
pub(super) fn sort_key(name: &str) -> String {
    spelt(&folded(name), usize::MAX)
}

/// The title, artists and album of a search text, as [`sort_key`] gives them.
pub(super) fn sort_keys(search_text: &str) -> [std::ops::Range<usize>; 3] {
    let mut start = search_text.find('\t').map_or(0, |tab| tab + 1);
    [(); 3].map(|()| {
        let end = search_text[start..].find('\n').map_or(search_text.len(), |at| start + at);
        let line = start..end;
        start = (end + 1).min(search_text.len());
        line
    })
}

/// The length of a search text without its pinyin.
pub(super) fn written_length(search_text: &str) -> usize {
    search_text.find('\t').unwrap_or(search_text.len())
}

/// A name of punctuation alone, such as `!!!`, stays findable.
fn folded(name: &str) -> String {
    let words = fold::words(name);
    if words.is_empty() { fold::identity(name).replace(char::is_control, " ") } else { words }
}

/// Each Chinese character as a word of up to `letters` letters of its pinyin.
fn spelt(text: &str, letters: usize) -> String {
    let mut spelt = String::with_capacity(text.len() * 2);
    let mut after_syllable = false;
    for c in text.chars() {
        let syllable =
            fold::is_han(c).then(|| fold::pinyin(c.encode_utf8(&mut [0; 4])).pop()).flatten();
        let joined = spelt.ends_with(char::is_alphanumeric) && c.is_alphanumeric();
        if joined && (after_syllable || syllable.is_some()) {
            spelt.push(' ');
        }
        after_syllable = syllable.is_some();
        match syllable {
            // Keyboards write ü as v.
            Some(syllable) => spelt.extend(syllable.replace('ü', "v").chars().take(letters)),
            None => spelt.push(c),
        }
    }
    spelt
}

/// Best first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hit {
    WholeTitle,
    StartOfTitle,
    Names,
    Lyrics,
}

/// Typed text. Each of its terms has to be somewhere in a track's names.
pub(super) struct Search {
    terms: Vec<Finder<'static>>,
    whole: Vec<u8>,
}

impl Search {
    /// `None` when nothing was typed.
    pub fn new(typed: &str) -> Result<Option<Self>> {
        if typed.chars().nth(LONGEST_SEARCH).is_some() {
            let limit = format!("a search can have at most {LONGEST_SEARCH} characters");
            return Err(Error::Refused(limit));
        }
        // Punctuation between words, as in `Simon & Garfunkel`, is not in the folded names.
        let has_words = |text: &str| !fold::words(text).is_empty();
        let any_words = has_words(typed);
        let terms = typed.split_whitespace().filter(|term| !any_words || has_words(term));
        let mut terms: Vec<_> = terms.map(fold::identity).collect();
        let whole = terms.concat().into_bytes();
        // The longest term rules out the most tracks.
        terms.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        terms.dedup();
        let terms: Vec<_> = terms.iter().map(|term| Finder::new(term).into_owned()).collect();
        Ok((!terms.is_empty()).then_some(Self { terms, whole }))
    }

    /// `written` is the length of the part of `text` that is not pinyin.
    pub fn hit(&self, text: &[u8], written: usize) -> Option<Hit> {
        let found = |term: &Finder| {
            term.find(&text[..written]).is_some() || starts_at_a_word(text, term.needle())
        };
        self.terms.iter().all(found).then(|| match past(text, &self.whole) {
            Some([b'\n', ..]) => Hit::WholeTitle,
            Some(_) => Hit::StartOfTitle,
            None => Hit::Names,
        })
    }
}

/// Finds `acdc` in `ac dc` and `wanqiu` in `lin wan qiu`, but not `rain` in `ultra indigo`.
fn starts_at_a_word(text: &[u8], term: &[u8]) -> bool {
    let Some(&first) = term.first() else { return true };
    memchr::memchr_iter(first, text).any(|at| {
        let inside_a_word = at > 0 && first.is_ascii() && text[at - 1].is_ascii_alphanumeric();
        !inside_a_word && past(&text[at..], term).is_some()
    })
}

/// The rest of `text`, if it begins with `term` when its spaces are skipped.
fn past<'a>(text: &'a [u8], term: &[u8]) -> Option<&'a [u8]> {
    term.iter().try_fold(text, |rest, wanted| match rest {
        [next, rest @ ..] | [b' ', next, rest @ ..] if next == wanted => Some(rest),
        _ => None,
    })
}
