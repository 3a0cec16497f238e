//! Keeps the mix under full scale. Audio that is under it already passes untouched.

use crate::Frame;

pub(crate) const CEILING: f32 = 0.99;
/// How far ahead a peak is seen, and so how long the gain takes to fall.
const ATTACK_S: f32 = 0.005;
/// Gain regained each second. Any faster would follow a bass note's own waves, and distort them.
const RELEASE_PER_S: f32 = 1.5;

/// The gain runs in a straight line across each step, between two values that are both low enough
/// for that step's peak, so no sample can escape.
pub(crate) struct Limiter {
    step: usize,
    gain: f32,
    held: Vec<Frame>,
}

impl Limiter {
    pub fn new(rate: u32) -> Self {
        Self { step: (ATTACK_S * rate as f32) as usize, gain: 1.0, held: Vec::new() }
    }

    /// Holds the last two steps back, until it knows what follows them or `is_last`.
    pub fn process(&mut self, input: &[Frame], is_last: bool, out: &mut Vec<Frame>) {
        self.held.extend_from_slice(input);
        let mut rest = &self.held[..];
        while rest.len() >= 2 * self.step || (is_last && !rest.is_empty()) {
            let (step, later) = rest.split_at(self.step.min(rest.len()));
            let most = highest_gain(step);
            let from = self.gain.min(most);
            let to = (from + RELEASE_PER_S * ATTACK_S)
                .min(most)
                .min(highest_gain(&later[..self.step.min(later.len())]));
            let slope = (to - from) / step.len() as f32;
            for (index, frame) in step.iter().enumerate() {
                let gain = from + slope * index as f32;
                out.push([frame[0] * gain, frame[1] * gain]);
            }
            self.gain = to;
            rest = later;
        }
        self.held.drain(..self.held.len() - rest.len());
    }
}

fn highest_gain(frames: &[Frame]) -> f32 {
    CEILING / frames.as_flattened().iter().fold(CEILING, |peak, sample| peak.max(sample.abs()))
}
