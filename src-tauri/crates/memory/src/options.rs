//! What each space may set for itself.

use std::{collections::BTreeMap, sync::LazyLock};

use segue_domain::resource;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use specta::Type;

use crate::{Error, Relation, Result, Role, error::refuse};

static USUAL: LazyLock<Params> = LazyLock::new(|| {
    toml::from_str(resource!("memory/recall.toml")).expect("recall.toml is valid")
});

const LARGEST_PARAM: f64 = 20.0;

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(default)]
pub struct Options {
    /// Nothing that is said is kept.
    pub paused: bool,
    pub presets: Vec<Preset>,
    /// Only those that were changed, by dotted name: `hops`, `jumps.thing.causal.0`.
    pub params: BTreeMap<String, f64>,
}

/// A saved filter of the graph view.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Preset {
    pub name: String,
    pub roles: Vec<Role>,
    pub relations: Vec<Relation>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Params {
    /// The weights of the two standardised scores.
    pub keyword: f32,
    pub meaning: f32,
    /// The share of a question's score that its answer gets.
    pub answer: f32,
    /// The share that other adjacent turns get.
    pub neighbour: f32,
    /// The share of an exchange's best score that all its turns get.
    pub topic: f32,
    /// The lift for a turn that says more than most, and the loss for a mere "Wow!".
    pub substance: f32,
    /// Lifts, for the speaker and the date that a query names.
    pub speaker: f32,
    pub date: f32,
    /// Below this cosine, only a shared word makes a memory relevant.
    pub relevant: f32,
    /// The share of a node's score that a strong step passes on.
    pub association: f32,
    pub hops: f32,
    pub frontier: f32,
    pub decay: f32,
    /// The purpose's share of a step's score.
    pub purpose: f32,
    /// No step goes to a node further than this from the purpose.
    pub floor: f32,
    /// The drop in nearness to the purpose that marks a peak.
    pub fall: f32,
    /// Rounds this near to the peak are kept.
    pub band: f32,
    /// Forward and reverse.
    pub jumps: BTreeMap<Role, BTreeMap<Relation, [f32; 2]>>,
}

impl Options {
    pub fn params(&self) -> Result<Params> {
        if self.params.is_empty() {
            return Ok(USUAL.clone());
        }
        let mut tree = json!(*USUAL);
        for (name, &value) in &self.params {
            let place = tree.pointer_mut(&format!("/{}", name.replace('.', "/")));
            let Some(place) = place.filter(|place| place.is_number()) else {
                return refuse(format!("there is no recall parameter \"{name}\""));
            };
            if !(0.0..=LARGEST_PARAM).contains(&value) {
                return refuse(format!("{name} must be from 0 to {LARGEST_PARAM}"));
            }
            *place = Value::from(value);
        }
        serde_json::from_value(tree).map_err(|why| Error::Refused(why.to_string()))
    }
}
