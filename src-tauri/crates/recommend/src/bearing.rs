//! A request, as the extra encoder hears it.

use segue_domain::{Candidate, Census, dot};

use crate::{
    Trust,
    hearing::{sum, unit},
};

/// With fewer tracks heard, there is no telling what is usual.
const FEWEST_HEARD: usize = 5;
const LEAST_SPREAD: f32 = 0.01;

/// A direction among the extra encoder's vectors, and how the library lies along it.
#[derive(Debug, Clone)]
pub struct Bearing {
    pub direction: Vec<f32>,
    /// The share of a score that it decides, from 0 to 1.
    pub weight: f32,
    mean: f32,
    spread: f32,
}

impl Bearing {
    /// Towards some words' vector, and towards or away from some tracks, each with its signed weight.
    pub fn new(
        census: &Census,
        words: Option<&[f32]>,
        tracks: &[(&Candidate, f32)],
        trust: Trust,
    ) -> Option<Self> {
        let heard = Vec::from_iter(census.sample.iter().filter_map(|track| track.extra.as_deref()));
        let width = heard.get(FEWEST_HEARD - 1)?.len();
        let centre = sum(heard.iter().map(|&vector| (vector, 1.0 / heard.len() as f32)));
        let seeds =
            tracks.iter().filter_map(|(track, weight)| Some((track.extra.as_deref()?, *weight)));
        let like = unit(sum(
            seeds.flat_map(|(vector, weight)| [(vector, weight), (&centre[..], -weight)])
        ));
        let ways = words.map(|words| (words, trust.words)).into_iter();
        let mut ways = Vec::from_iter(ways.chain([(&like[..], trust.likeness)]));
        ways.retain(|(way, weight)| way.len() == width && *weight > 0.0);
        let weight = ways.iter().map(|(_, weight)| *weight).reduce(f32::max)?;
        let direction = unit(sum(ways));
        let mean = dot(&centre, &direction);
        let variance =
            heard.iter().map(|vector| (dot(vector, &direction) - mean).powi(2)).sum::<f32>()
                / heard.len() as f32;
        Some(Self { direction, weight, mean, spread: variance.sqrt().max(LEAST_SPREAD) })
    }

    /// `score` and the result are in standard deviations of the library.
    pub fn blend(&self, score: f32, track: &Candidate) -> f32 {
        self.along(track).map_or(score, |along| score + self.weight * (along - score))
    }

    /// How far a track lies in this direction, in standard deviations of the library.
    pub(crate) fn along(&self, track: &Candidate) -> Option<f32> {
        Some((dot(track.extra.as_deref()?, &self.direction) - self.mean) / self.spread)
    }
}
