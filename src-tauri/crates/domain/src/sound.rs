//! What analysis hears in a track.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{Bpm, Key};

/// Names one vector space. Vectors of two encoders, or two versions of one, are never compared.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
pub struct EncoderId {
    pub name: String,
    pub version: u32,
}

/// Measures that need no model.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
pub struct Descriptors {
    /// `None` for music with no beat.
    pub bpm: Option<Bpm>,
    pub key: Option<Key>,
    /// From 0, still, to 1, driving.
    pub energy: f32,
}

/// One acoustic encoder's account of a track.
#[derive(Debug, Clone, PartialEq)]
pub struct Embedding {
    /// Of unit length.
    pub vector: Vec<f32>,
    /// Mean probabilities, in the order of the encoder's tag names.
    pub tags: Vec<f32>,
}

/// The encoders whose vectors the library holds now.
#[derive(Debug, Clone, PartialEq)]
pub struct Encoders {
    pub acoustic: EncoderId,
    /// Names for [`Embedding::tags`], each after its model: `msd:jazz`, `mtt:piano`.
    pub tag_names: Vec<String>,
    pub text: EncoderId,
}
