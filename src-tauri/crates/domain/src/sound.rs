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

/// The dot product, which for two vectors of unit length is their cosine.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    // Separate sums, since the compiler may not reorder one long sum into vector instructions.
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    let mut sums = [0.0; 8];
    for (a, b) in a.iter().zip(b) {
        for lane in 0..8 {
            sums[lane] += a[lane] * b[lane];
        }
    }
    sums.iter().copied().chain(a_rest.iter().zip(b_rest).map(|(a, b)| a * b)).sum()
}

/// What the text encoder makes of one piece of a text: a word, or a part of one.
#[derive(Debug, Clone)]
pub struct PieceState {
    /// Its bytes in the text.
    pub place: std::ops::Range<usize>,
    pub state: Vec<f32>,
}
