//! The base sounds of `resources/sounds.toml`, as written.

use std::{collections::BTreeMap, sync::LazyLock};

use segue_domain::{ConceptId, resource};
use serde::Deserialize;

pub static SOUNDS: LazyLock<Sounds> =
    LazyLock::new(|| toml::from_str(resource!("sounds.toml")).expect("sounds.toml is valid"));

#[derive(Deserialize)]
pub struct Sounds {
    pub purposes: Vec<ConceptId>,
    pub inaudible: Vec<ConceptId>,
    pub occasions: BTreeMap<ConceptId, Vec<ConceptId>>,
    axis: BTreeMap<String, Sound>,
    style: BTreeMap<String, Sound>,
    instrument: BTreeMap<String, Sound>,
    feel: BTreeMap<String, Sound>,
    usual: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sound {
    /// English, then Chinese.
    pub name: [String; 2],
    pub is: String,
    #[serde(default)]
    pub lean: String,
    #[serde(default)]
    pub guessed: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Axis,
    Style,
    Instrument,
    Feel,
}

impl Sounds {
    pub fn all(&self) -> impl Iterator<Item = (&str, Family, &Sound)> {
        let families = [
            (Family::Axis, &self.axis),
            (Family::Style, &self.style),
            (Family::Instrument, &self.instrument),
            (Family::Feel, &self.feel),
        ];
        families.into_iter().flat_map(|(family, sounds)| {
            sounds.iter().map(move |(id, sound)| (id.as_str(), family, sound))
        })
    }

    /// Each tag's probability when its model has heard nothing for or against it.
    pub fn usual(&self) -> BTreeMap<String, f32> {
        let models = self.usual.iter();
        let tags = models.flat_map(|(model, list)| {
            weights(list).map(move |(tag, p)| (format!("{model}:{tag}"), p))
        });
        tags.collect()
    }
}

/// Reads `msd:hard rock 0.2, energy` as cues with weights.
pub fn weights(list: &str) -> impl Iterator<Item = (&str, f32)> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty()).map(|item| {
        let weighted =
            item.rsplit_once(' ').and_then(|(cue, weight)| Some((cue, weight.parse().ok()?)));
        weighted.unwrap_or((item, 1.0))
    })
}
