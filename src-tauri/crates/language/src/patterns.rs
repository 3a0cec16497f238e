//! Lists of patterns from a data file, and the text that they are matched against.

use std::ops::Range;

use regex::Regex;
use segue_domain::fold;
use serde::Deserialize;

/// A list of patterns, of which any may match.
#[derive(Deserialize)]
#[serde(from = "Vec<String>")]
pub(crate) struct Any(Regex);

impl From<Vec<String>> for Any {
    fn from(patterns: Vec<String>) -> Self {
        Self(compile(&either(&patterns)))
    }
}

impl Any {
    pub fn is_in(&self, text: &Wording) -> bool {
        self.0.is_match(text.folded())
    }

    pub fn places(&self, text: &Wording) -> Vec<Range<usize>> {
        self.0.find_iter(text.folded()).map(|found| found.range()).collect()
    }

    /// The matches that overlap no match of `sayings`.
    pub fn outside(&self, sayings: &Any, text: &Wording) -> Vec<Range<usize>> {
        let sayings = sayings.places(text);
        let mut places = self.places(text);
        places.retain(|at| sayings.iter().all(|s| s.end <= at.start || at.end <= s.start));
        places
    }
}

pub(crate) fn either(patterns: &[String]) -> String {
    format!("(?:{})", patterns.join("|"))
}

/// # Panics
/// If the pattern is not valid. All are compiled in, so any test finds that.
pub(crate) fn compile(pattern: &str) -> Regex {
    // To Unicode, a Chinese character and a digit beside it are one word.
    let pattern = format!("(?i){}", pattern.replace(r"\b", r"(?-u:\b)"));
    Regex::new(&pattern).expect("the data files hold valid patterns")
}

/// The listener's words beside a copy in Simplified Chinese and narrow letters. They agree
/// character for character, so a match in the copy cuts the original, whose spelling names a stage.
#[derive(Debug, Default, Clone)]
pub(crate) struct Wording {
    written: String,
    folded: String,
}

impl Wording {
    pub fn new(written: &str) -> Self {
        let fold = |c: char| match c {
            '！'..='～' => char::from_u32(c as u32 - 0xfee0).unwrap_or(c),
            _ => fold::simplified(c.encode_utf8(&mut [0; 4])).chars().next().unwrap_or(c),
        };
        Self { written: written.to_owned(), folded: written.chars().map(fold).collect() }
    }

    pub fn written(&self) -> &str {
        &self.written
    }

    pub fn folded(&self) -> &str {
        &self.folded
    }

    pub fn is_blank(&self) -> bool {
        !self.folded.chars().any(char::is_alphanumeric)
    }

    /// `range` counts bytes of the folded copy.
    pub fn part(&self, range: Range<usize>) -> Self {
        let (before, folded) = (&self.folded[..range.start], &self.folded[range]);
        let written = self.written.chars().skip(before.chars().count());
        Self { written: written.take(folded.chars().count()).collect(), folded: folded.to_owned() }
    }

    /// What lies before, between and after `cuts`, blank parts included.
    pub fn split(&self, cuts: Vec<Range<usize>>) -> Vec<Self> {
        let starts = std::iter::once(0).chain(cuts.iter().map(|cut| cut.end));
        let ends = cuts.iter().map(|cut| cut.start).chain([self.folded.len()]);
        starts.zip(ends).map(|(start, end)| self.part(start..end)).collect()
    }

    pub fn without(&self, cuts: Vec<Range<usize>>) -> Self {
        let parts = self.split(cuts);
        let parts = parts.iter().map(|part| part.written.trim()).filter(|part| !part.is_empty());
        Self::joined(parts, " ", "")
    }

    /// Joins with `latin`, or with `han` after a Chinese character.
    pub fn joined<'a>(parts: impl Iterator<Item = &'a str>, latin: &str, han: &str) -> Self {
        let mut text = String::new();
        for part in parts {
            match text.chars().next_back() {
                Some(last) if fold::is_han(last) => text.push_str(han),
                Some(_) => text.push_str(latin),
                None => {}
            }
            text.push_str(part);
        }
        Self::new(&text)
    }
}
