//! Neo4j compares vectors only by cosine, and ranking needs plain products. So each vector is shrunk
//! and given one more number that makes its length 1: a cosine with it is then a product, to scale.

use std::f32::consts::SQRT_2;

use segue_domain::{DESCRIPTOR_CUES, Gauge, dot};
use serde::Serialize;

/// A tag's cue is a logarithm from -9.2 to 0.
const REACH: f32 = 4.7;

/// The Cypher for what the [`Probe`] named `probe` reads on `vector`.
pub fn reading(vector: &str, probe: &str) -> String {
    format!(
        "({probe}.bias + {probe}.scale * (2 * vector.similarity.cosine({vector}, {probe}.vector) - 1))"
    )
}

/// A linear reading, as a direction among stored vectors.
#[derive(Debug, Serialize)]
pub struct Probe {
    pub vector: Vec<f32>,
    pub scale: f32,
    pub bias: f32,
}

/// How many numbers a track has of each kind; zero until some track has any.
#[derive(Debug, Clone, Copy)]
pub struct Widths {
    pub cues: usize,
    pub vector: usize,
    pub meaning: usize,
    pub extra: usize,
}

/// A song's `cues`: enough for any gauge, at a fifth of the size of its `sound`.
pub fn cues(cues: &[f32]) -> Vec<f32> {
    padded(shrunk(cues))
}

/// A song's `sound`: all that the acoustic encoder heard.
pub fn sound(cues: &[f32], vector: &[f32]) -> Vec<f32> {
    padded(shrunk(cues).chain(vector.iter().copied()).map(|value| value / SQRT_2))
}

/// A song's `lyrics`, or its `extra`.
pub fn plain(vector: &[f32]) -> Vec<f32> {
    padded(vector.iter().copied())
}

impl Widths {
    pub fn on_cues(self, gauge: &Gauge) -> Probe {
        let (weights, bias) = self.stretched(Some(gauge));
        Probe::new(weights, bias)
    }

    pub fn on_sound(self, gauge: Option<&Gauge>, direction: Option<&[f32]>) -> Probe {
        let (weights, bias) = self.stretched(gauge);
        let both = weights.into_iter().chain(fitted(direction, self.vector));
        Probe::new(both.map(|weight| weight * SQRT_2).collect(), bias)
    }

    pub fn on_lyrics(self, meaning: &[f32]) -> Probe {
        Probe::new(fitted(Some(meaning), self.meaning), 0.0)
    }

    pub fn on_extra(self, direction: &[f32]) -> Probe {
        Probe::new(fitted(Some(direction), self.extra), 0.0)
    }

    /// The weights and bias that read on [`shrunk`] cues what the gauge reads on plain ones.
    fn stretched(self, gauge: Option<&Gauge>) -> (Vec<f32>, f32) {
        let weights = fitted(gauge.map(|gauge| &gauge.weights[..]), self.cues);
        let moved: f32 =
            weights.iter().zip(centre(self.cues)).map(|(weight, at)| weight * at).sum();
        let stretched = weights.iter().map(|weight| weight * radius(self.cues)).collect();
        (stretched, gauge.map_or(0.0, |gauge| gauge.bias) + moved)
    }
}

impl Probe {
    fn new(mut vector: Vec<f32>, bias: f32) -> Self {
        let scale = Some(dot(&vector, &vector).sqrt()).filter(|it| it.is_normal()).unwrap_or(0.0);
        vector.iter_mut().for_each(|value| *value = if scale > 0.0 { *value / scale } else { 0.0 });
        // Neo4j refuses a vector of zeros.
        vector.push(if scale > 0.0 { 0.0 } else { 1.0 });
        Self { vector, scale, bias }
    }
}

/// Weights of another width belong to another encoder, and count for nothing.
fn fitted(weights: Option<&[f32]>, width: usize) -> Vec<f32> {
    weights.filter(|weights| weights.len() == width).map_or(vec![0.0; width], Vec::from)
}

fn centre(width: usize) -> impl Iterator<Item = f32> {
    (0..width).map(move |at| if at + DESCRIPTOR_CUES.len() < width { -4.6 } else { 0.0 })
}

fn radius(width: usize) -> f32 {
    REACH * (width as f32).sqrt()
}

fn shrunk(cues: &[f32]) -> impl Iterator<Item = f32> {
    cues.iter().zip(centre(cues.len())).map(|(cue, centre)| (cue - centre) / radius(cues.len()))
}

fn padded(values: impl Iterator<Item = f32>) -> Vec<f32> {
    let mut vector: Vec<_> =
        values.map(|value| if value.is_finite() { value } else { 0.0 }).collect();
    vector.push((1.0 - dot(&vector, &vector)).max(0.0).sqrt());
    vector
}
