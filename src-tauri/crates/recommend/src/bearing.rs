//! A request, as the extra encoder hears it.

use segue_domain::{Candidate, Census, dot};

use crate::hearing::{sum, unit};

/// With fewer tracks heard, there is no telling what is usual.
const FEWEST_HEARD: usize = 5;
const LEAST_SPREAD: f32 = 0.01;

/// A direction among the extra encoder's vectors, and how the library lies along it.
#[derive(Debug, Clone)]
pub struct Bearing {
    pub direction: Vec<f32>,
    mean: f32,
    spread: f32,
}

impl Bearing {
    /// Towards some words' vector, and towards or away from some tracks, each with its signed weight.
    pub fn new(
        census: &Census,
        words: Option<&[f32]>,
        tracks: &[(&Candidate, f32)],
    ) -> Option<Self> {
        let heard = Vec::from_iter(census.sample.iter().filter_map(|track| track.extra.as_deref()));
        let width = heard.get(FEWEST_HEARD - 1)?.len();
        let centre = sum(heard.iter().map(|&vector| (vector, 1.0 / heard.len() as f32)));
        let seeds =
            tracks.iter().filter_map(|(track, weight)| Some((track.extra.as_deref()?, *weight)));
        let like = unit(sum(
            seeds.flat_map(|(vector, weight)| [(vector, weight), (&centre[..], -weight)])
        ));
        let ways = words.into_iter().chain([&like[..]]).filter(|way| way.len() == width);
        let direction = Some(unit(sum(ways.map(|way| (way, 1.0)))))
            .filter(|direction| !direction.is_empty())?;
        let mean = dot(&centre, &direction);
        let variance =
            heard.iter().map(|vector| (dot(vector, &direction) - mean).powi(2)).sum::<f32>()
                / heard.len() as f32;
        Some(Self { direction, mean, spread: variance.sqrt().max(LEAST_SPREAD) })
    }

    /// The two encoders count equally. `score` and the result are in standard deviations of the library.
    pub fn blend(&self, score: f32, track: &Candidate) -> f32 {
        let along = track
            .extra
            .as_ref()
            .map(|vector| (dot(vector, &self.direction) - self.mean) / self.spread);
        along.map_or(score, |along| (score + along) / 2.0)
    }
}
