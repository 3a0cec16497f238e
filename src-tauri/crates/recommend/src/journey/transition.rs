//! How well one track follows another.

use segue_domain::{Bpm, Key, Mode};

use super::Piece;

/// What a join costs in each respect, from 0, seamless, to 1, jarring.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Transition {
    pub key: f32,
    pub tempo: f32,
    pub timbre: f32,
    pub energy: f32,
}

/// What is not known must cost more than a good join, or a search would seek it out.
const UNKNOWN: f32 = 0.5;

impl Transition {
    pub fn between(from: &Piece, to: &Piece) -> Self {
        let (a, b) = (from.descriptors, to.descriptors);
        Self {
            key: a.key.zip(b.key).map_or(UNKNOWN, |(a, b)| key_clash(a, b)),
            tempo: a.bpm.zip(b.bpm).map_or(UNKNOWN, |(a, b)| tempo_gap(a, b)),
            timbre: (1.0 - from.likeness(to)).clamp(0.0, 1.0),
            energy: ((a.energy - b.energy).abs() / 0.4).min(1.0),
        }
    }

    /// The weighted mean, from 0 to 1.
    pub fn cost(self) -> f32 {
        0.3 * self.key + 0.3 * self.tempo + 0.25 * self.timbre + 0.15 * self.energy
    }
}

/// By steps on the DJs' Camelot wheel: a fifth is one step, and so is the relative major or minor.
fn key_clash(a: Key, b: Key) -> f32 {
    let fifths = |key: Key| {
        let relative_major = key.tonic() + if key.mode() == Mode::Minor { 3 } else { 0 };
        relative_major * 7 % 12
    };
    let round = fifths(a).abs_diff(fifths(b));
    match round.min(12 - round) + u8::from(a.mode() != b.mode()) {
        0 => 0.0,
        1 => 0.15,
        2 => 0.55,
        3 => 0.8,
        _ => 1.0,
    }
}

/// Half and double time are near: the beats still fall together. About 23% apart is as bad as any.
fn tempo_gap(a: Bpm, b: Bpm) -> f32 {
    let octaves = (a.0 / b.0).log2().abs();
    ((octaves - octaves.round()).abs() / 0.3 + 0.05 * octaves.round()).min(1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_clash_more_the_further_round_the_wheel() {
        let clash = |a: &str, b: &str| key_clash(a.parse().unwrap(), b.parse().unwrap());
        assert_eq!(clash("C major", "C major"), 0.0);
        assert_eq!(clash("C major", "A minor"), clash("C major", "G major"));
        assert_eq!(clash("C major", "F major"), clash("E minor", "B minor"));
        assert!(clash("C major", "G major") < clash("C major", "D major"));
        assert_eq!(clash("C major", "F# major"), 1.0);
    }

    #[test]
    fn half_and_double_time_are_near() {
        let gap = |a, b| tempo_gap(Bpm(a), Bpm(b));
        assert!(gap(85.0, 170.0) < gap(120.0, 124.0));
        assert_eq!(gap(170.0, 85.0), gap(85.0, 170.0));
        assert_eq!(gap(90.0, 128.0), 1.0);
    }
}
