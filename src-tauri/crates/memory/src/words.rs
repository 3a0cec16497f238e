//! Text to the terms that keyword search compares.

use std::{collections::HashSet, sync::LazyLock};

use regex::Regex;
use rust_stemmers::{Algorithm, Stemmer};
use segue_domain::{fold, resource};
use serde::{Deserialize, de::DeserializeOwned};

static COMMON: LazyLock<HashSet<String>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct Written {
        common: String,
    }
    written::<Written>().common.split_whitespace().map(Into::into).collect()
});

/// Some fields of `resources/memory/words.toml`.
pub(crate) fn written<T: DeserializeOwned>() -> T {
    toml::from_str(resource!("memory/words.toml")).expect("words.toml is valid")
}

/// # Panics
/// If the pattern is not valid. All are compiled in, so any test finds that.
pub(crate) fn compile(pattern: &str) -> Regex {
    // To Unicode, a Chinese character and a digit beside it are one word.
    let pattern =
        pattern.replace(r"\b", r"(?-u:\b)").replace(r"\d", "[0-9]").replace(r"\w", "[a-z0-9]");
    Regex::new(&pattern).expect("the data files hold valid patterns")
}

/// English stems, and for scripts without spaces each character and each pair.
pub fn terms(text: &str) -> Vec<String> {
    let (stemmer, mut terms) = (Stemmer::create(Algorithm::English), Vec::new());
    for word in fold::words(text).split(' ').filter(|word| !word.is_empty()) {
        let letters: Vec<_> = word.chars().collect();
        for run in letters.chunk_by(|a, b| is_unspaced(*a) == is_unspaced(*b)) {
            if is_unspaced(run[0]) {
                terms.extend(pieces(run));
            } else if let word = String::from_iter(run)
                && !COMMON.contains(&word)
            {
                terms.push(stemmer.stem(&word).into_owned());
            }
        }
    }
    terms
}

/// A lone Chinese character says little, unless it is all that was asked.
pub(crate) fn is_slight(term: &str) -> bool {
    term.chars().count() == 1 && term.starts_with(is_unspaced)
}

fn pieces(run: &[char]) -> Vec<String> {
    let mut is_common = vec![false; run.len()];
    for width in 1..=3 {
        for (at, piece) in run.windows(width).enumerate() {
            if COMMON.contains(&String::from_iter(piece)) {
                is_common[at..at + width].fill(true);
            }
        }
    }
    let spans = (1..=2).flat_map(|width| (width..=run.len()).map(move |end| end - width..end));
    spans
        .filter(|span| is_common[span.clone()].contains(&false))
        .map(|span| String::from_iter(&run[span]))
        .collect()
}

fn is_unspaced(c: char) -> bool {
    fold::is_han(c) || matches!(c, '\u{3040}'..='\u{30ff}')
}

/// `Mei: hello` was said by Mei.
pub fn split_speaker(text: &str) -> (Option<&str>, &str) {
    let is_name = |name: &str| {
        (1..=30).contains(&name.chars().count())
            && name.split(' ').count() <= 3
            && name
                .split(' ')
                .all(|word| word.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase()))
            && name.chars().all(|c| c.is_alphanumeric() || " .'-_".contains(c))
            && name.chars().filter(|&c| is_unspaced(c)).count() <= 4
    };
    let split = [": ", "："]
        .into_iter()
        .find_map(|colon| text.split_once(colon).filter(|(name, _)| is_name(name)));
    split.map_or((None, text), |(name, words)| (Some(name), words))
}
