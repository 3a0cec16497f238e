//! When typed words mean a name. One rule, as a score and as a Lucene query, so that an index
//! finds what a scan would.

use segue_domain::fold;

const ARTICLES: [&str; 3] = ["the", "a", "an"];
/// Keeps a Lucene query far below its 1,024 clauses.
const MOST_WORDS: usize = 12;
const LONGEST: usize = 200;
const BEGINNING: f32 = 0.85;
const SLIP: f32 = 0.8;

/// What someone typed, folded once for many comparisons.
#[derive(Debug)]
pub struct Sought {
    words: Vec<String>,
    identity: String,
}

impl Sought {
    /// `None` when blank.
    pub fn new(text: &str) -> Option<Self> {
        let text: String = text.chars().take(LONGEST).collect();
        let folded = fold::words(&text);
        let words = folded.split_whitespace().take(MOST_WORDS).map(String::from).collect();
        Some(Self { words, identity: fold::identity(&text) }).filter(|it| !it.identity.is_empty())
    }

    /// From 1, for the very name, down to about 0.5; `None` unless every word is in it. Words may
    /// be unfinished or misspelt. `name` has been through [`folded`].
    pub fn likeness(&self, name: &str) -> Option<f32> {
        if name.chars().filter(|c| *c != ' ').eq(self.identity.chars()) {
            return Some(1.0);
        }
        let best = |word: &String| name.split(' ').filter_map(|it| fit(word, it)).reduce(f32::max);
        let fits: f32 = self.words.iter().map(best).sum::<Option<_>>()?;
        let covered = letters(self.words.iter().map(String::as_str)) / letters(name.split(' '));
        (fits > 0.0).then(|| fits / self.words.len() as f32 * (0.6 + 0.38 * covered.min(1.0)))
    }

    /// For a full-text index over `folded` and `identity`, with the standard analyser.
    pub fn lucene(&self) -> String {
        let clause = |word: &String| {
            let term = escaped(word);
            match slips(word) {
                _ if !is_spelt(word) => format!("+folded:\"{term}\""),
                0 => format!("+folded:({term}^4 {term}*)"),
                slips => format!("+folded:({term}^4 {term}* {term}~{slips})"),
            }
        };
        let whole = format!("identity:\"{}\"^20", escaped(&self.identity));
        match Vec::from_iter(self.words.iter().map(clause)).join(" ") {
            words if words.is_empty() => whole,
            words => format!("{whole} ({words})"),
        }
    }

    /// For a name of punctuation alone, which no analyser keeps.
    pub fn identity(&self) -> &str {
        &self.identity
    }
}

/// A name as it is compared.
pub fn folded(name: &str) -> String {
    Some(fold::words(name))
        .filter(|words| !words.is_empty())
        .unwrap_or_else(|| fold::identity(name))
}

fn fit(word: &str, known: &str) -> Option<f32> {
    let slips = slips(word);
    if known == word {
        Some(1.0)
    } else if known.starts_with(word) || !is_spelt(word) && known.contains(word) {
        Some(BEGINNING)
    } else {
        let is_near = slips > 0 && known.len().abs_diff(word.len()) <= 2 * slips;
        (is_near && strsim::osa_distance(word, known) <= slips).then_some(SLIP)
    }
}

/// Scripts from here on, Chinese among them, do not mark off their words.
fn is_spelt(word: &str) -> bool {
    word.chars().all(|c| c < '\u{2e80}')
}

fn slips(word: &str) -> usize {
    if is_spelt(word) { (word.chars().count() / 4).min(2) } else { 0 }
}

fn letters<'a>(words: impl Iterator<Item = &'a str>) -> f32 {
    let telling = words.filter(|word| !ARTICLES.contains(word));
    telling.map(|word| word.chars().count()).sum::<usize>().max(1) as f32
}

/// A Cypher parameter is still read as Lucene syntax. Operators in words are harmless once folded
/// to lower case.
fn escaped(text: &str) -> String {
    let escape = |c: char| (!c.is_alphanumeric()).then_some('\\').into_iter().chain([c]);
    text.chars().flat_map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn likeness(text: &str, name: &str) -> f32 {
        Sought::new(text).unwrap().likeness(&folded(name)).unwrap_or(0.0)
    }

    #[test]
    fn the_nearest_name_scores_highest() {
        for (text, nearer, further) in [
            ("matrix", "Matrix, The", "Matrix Reloaded, The"),
            ("acdc", "AC/DC", "Acdcx"),
            ("Cristopher Nolan", "Christopher Nolan", "Christopher Lee"),
            ("燈塔", "灯塔", "风中的灯塔"),
            ("!!!", "!!!", "???"),
        ] {
            assert!(likeness(text, nearer) > likeness(text, further), "{text}");
        }
        assert_eq!(likeness("cat", "car"), 0.0);
    }
}
