//! The patterns of `resources/story.toml`, and the text that they are matched against.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;
use segue_domain::{fold, resource};
use serde::Deserialize;

use super::time::{Clock, TimeWords};

pub(super) static CUES: LazyLock<Cues> =
    LazyLock::new(|| toml::from_str(resource!("story.toml")).expect("story.toml is valid"));

#[derive(Deserialize)]
pub(super) struct Cues {
    pub framing: Any,
    pub next: Cuts,
    pub arc: Arc,
    pub words: Words,
    pub levels: Vec<Level>,
    #[serde(deserialize_with = "clock")]
    pub time: Clock,
}

#[derive(Deserialize)]
pub(super) struct Arc {
    pub from: Any,
    pub not_from: Any,
    pub to: Cuts,
}

#[derive(Deserialize)]
pub(super) struct Words {
    pub clause: Any,
    #[serde(deserialize_with = "at_start")]
    pub lead_in: Regex,
    #[serde(deserialize_with = "at_end")]
    pub lead_out: Regex,
    pub throughout: Any,
    pub comparative: Any,
}

#[derive(Deserialize)]
pub(super) struct Level {
    pub arousal: f32,
    pub words: Any,
}

#[derive(Deserialize)]
pub(super) struct Cuts {
    cuts: Any,
    sayings: Any,
}

impl Cuts {
    pub fn split(&self, text: &Wording) -> Vec<Wording> {
        text.split(self.cuts.outside(&self.sayings, text))
    }
}

/// A list of patterns, of which any may match.
#[derive(Deserialize)]
#[serde(from = "Vec<String>")]
pub(super) struct Any(Regex);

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

pub(super) fn either(patterns: &[String]) -> String {
    format!("(?:{})", patterns.join("|"))
}

/// # Panics
/// If the pattern is not valid. All are compiled in, so any test finds that.
pub(super) fn compile(pattern: &str) -> Regex {
    // To Unicode, a Chinese character and a digit beside it are one word.
    let pattern = format!("(?i){}", pattern.replace(r"\b", r"(?-u:\b)"));
    Regex::new(&pattern).expect("story.toml holds valid patterns")
}

fn at_start<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Regex, D::Error> {
    Vec::deserialize(from).map(|patterns| compile(&format!("^{}+", either(&patterns))))
}

fn at_end<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Regex, D::Error> {
    Vec::deserialize(from).map(|patterns| compile(&format!("{}+$", either(&patterns))))
}

fn clock<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Clock, D::Error> {
    TimeWords::deserialize(from).map(Clock::new)
}

/// The listener's words beside a copy in Simplified Chinese and narrow letters. They agree
/// character for character, so a match in the copy cuts the original, whose spelling names a stage.
#[derive(Debug, Default, Clone)]
pub(super) struct Wording {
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

    /// Without the punctuation and the small words that cutting leaves at the edges.
    pub fn trimmed(&self) -> Self {
        let start = CUES.words.lead_in.find(&self.folded).map_or(0, |found| found.end());
        let rest = self.part(start..self.folded.len());
        let end = CUES.words.lead_out.find(&rest.folded).map_or(rest.folded.len(), |f| f.start());
        rest.part(0..end)
    }
}
