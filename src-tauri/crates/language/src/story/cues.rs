//! The patterns of `resources/story.toml`.

use std::sync::LazyLock;

use regex::Regex;
use segue_domain::resource;
use serde::Deserialize;

use crate::{
    patterns::{Any, Wording, compile, either},
    time::{Clock, TimeWords},
};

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
    pub last_item: Cuts,
    pub heading: Any,
    #[serde(deserialize_with = "at_start")]
    pub lead_in: Regex,
    #[serde(deserialize_with = "at_end")]
    pub lead_out: Regex,
    pub throughout: Any,
    pub comparative: Any,
}

/// A place in a set, or a step of a feeling. `resources/story.toml` explains the fields.
#[derive(Deserialize)]
pub(super) struct Level {
    pub name: [String; 2],
    pub feel: [f32; 2],
    pub energy: Option<[f32; 2]>,
    pub height: Option<f32>,
    #[serde(default)]
    pub whole: bool,
    pub words: Any,
}

impl Level {
    pub fn of(words: &Wording) -> Option<&'static Self> {
        CUES.levels.iter().find(|level| level.words.is_in(words))
    }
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

fn at_start<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Regex, D::Error> {
    Vec::deserialize(from).map(|patterns| compile(&format!("^{}+", either(&patterns))))
}

fn at_end<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Regex, D::Error> {
    Vec::deserialize(from).map(|patterns| compile(&format!("{}+$", either(&patterns))))
}

fn clock<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Clock, D::Error> {
    TimeWords::deserialize(from).map(Clock::new)
}

impl Wording {
    /// Without the punctuation and the small words that cutting leaves at the edges.
    pub fn trimmed(&self) -> Self {
        let start = CUES.words.lead_in.find(self.folded()).map_or(0, |found| found.end());
        let rest = self.part(start..self.folded().len());
        let end =
            CUES.words.lead_out.find(rest.folded()).map_or(rest.folded().len(), |f| f.start());
        rest.part(0..end)
    }
}
