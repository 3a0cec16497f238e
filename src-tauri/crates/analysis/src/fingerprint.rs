//! Tells whether two tracks are the same recording, across formats and levels.

use crate::{
    sound::{Frames, Resolution},
    vector,
};

const LOWEST_HZ: f32 = 100.0;
const OCTAVES: usize = 6;
/// Each moment gives the share of each pitch class, then of each octave.
const WIDTH: usize = 12 + OCTAVES;
/// Moments are a second long and overlap, so that an encoder's delay hardly shows in them.
const MOMENT_S: f32 = 1.0;
const FEWEST_MOMENTS: usize = 6;
/// A moment 50 dB below the loudest is silence.
const SILENT_SHARE: f32 = 1e-5;
/// Less movement than this, in steps of a byte, is a steady tone or noise, not a recording.
const STEADIEST: f32 = 6.0;
/// Copies differ by less than this share of their movement; unrelated tracks by 1 or more.
const SAME_WITHIN: f32 = 0.1;
const KEYS: u64 = 12;
const KEY_BITS: u64 = 12;

/// How the sound moves among pitches and octaves through the windows that were heard.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Fingerprint(Vec<u8>);

impl Fingerprint {
    pub(crate) fn of(spectra: &[Frames], resolution: Resolution) -> Option<Self> {
        let moments = moments(spectra, resolution);
        let total = |moment: &[f32; WIDTH]| moment[..12].iter().sum::<f32>();
        let silence = moments.iter().map(total).fold(0.0, f32::max) * SILENT_SHARE;
        let shares = moments.iter().flat_map(|moment| {
            let scale = if total(moment) > silence { total(moment).recip() } else { 0.0 };
            moment.map(|power| ((power * scale).sqrt() * 255.0).round() as u8)
        });
        let print = Self(shares.collect());
        let audible = print.audible().count();
        let movement = print.movement();
        let spread = (vector::dot(&movement, &movement) / (audible * WIDTH).max(1) as f32).sqrt();
        (audible >= FEWEST_MOMENTS && spread > STEADIEST).then_some(print)
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn is_same_recording(&self, other: &Self) -> bool {
        let difference = |(a, b): (&u8, &u8)| f32::from(a.abs_diff(*b)).powi(2);
        let apart: f32 = self.0.iter().zip(&other.0).map(difference).sum();
        let movement: f32 =
            [self, other].map(Self::movement).iter().map(|m| vector::dot(m, m)).sum();
        apart < SAME_WITHIN * movement
    }

    /// Hashes of which two copies almost surely share one, and two other tracks rarely do, so
    /// that copies are found through an index. Each bit is a side of a fixed random plane.
    /// They are stored: the planes must never change.
    pub fn keys(&self) -> Vec<u32> {
        let movement = self.movement();
        let mut sides = [0.0; (KEYS * KEY_BITS) as usize];
        for (at, value) in movement.iter().enumerate() {
            for (key, sides) in sides.chunks_mut(KEY_BITS as usize).enumerate() {
                let signs = scramble(at as u64 * KEYS + key as u64);
                for (bit, side) in sides.iter_mut().enumerate() {
                    *side += if signs >> bit & 1 == 1 { *value } else { -value };
                }
            }
        }
        let key = |(nth, sides): (usize, &[f32])| {
            sides.iter().fold(nth as u32, |key, side| key << 1 | u32::from(*side > 0.0))
        };
        sides.chunks(KEY_BITS as usize).enumerate().map(key).collect()
    }

    fn audible(&self) -> impl Iterator<Item = &[u8]> {
        self.0.chunks_exact(WIDTH).filter(|moment| !is_silent(moment))
    }

    /// Each value less its mean over the audible moments. Silence does not count as movement.
    fn movement(&self) -> Vec<f32> {
        let count = self.audible().count().max(1) as f32;
        let means: [f32; WIDTH] = std::array::from_fn(|column| {
            self.audible().map(|moment| f32::from(moment[column])).sum::<f32>() / count
        });
        let centred = |moment: &[u8]| -> [f32; WIDTH] {
            let silent = is_silent(moment);
            std::array::from_fn(|at| if silent { 0.0 } else { f32::from(moment[at]) - means[at] })
        };
        self.0.chunks_exact(WIDTH).flat_map(centred).collect()
    }
}

fn is_silent(moment: &[u8]) -> bool {
    moment.iter().all(|share| *share == 0)
}

fn moments(spectra: &[Frames], resolution: Resolution) -> Vec<[f32; WIDTH]> {
    let bins = resolution.bin(LOWEST_HZ)..resolution.bin(LOWEST_HZ * (1 << OCTAVES) as f32);
    let semitone = |bin: usize| (12.0 * (bin as f32 / bins.start as f32).log2()) as usize;
    let semitones: Vec<usize> = bins.clone().map(semitone).collect();
    let fold = |power: &[f32]| {
        let mut folded = [0.0; WIDTH];
        for (semitone, power) in semitones.iter().zip(&power[bins.start..]) {
            folded[semitone % 12] += power;
            folded[12 + semitone / 12] += power;
        }
        folded
    };
    let length = (MOMENT_S * resolution.frames_per_s).round() as usize;
    let mut moments = Vec::new();
    for window in spectra {
        let frames: Vec<[f32; WIDTH]> = window.rows().map(fold).collect();
        moments.extend(frames.windows(length).step_by(length / 2).map(|frames| {
            let weight = |nth: usize| nth.min(length - 1 - nth) as f32 + 0.5;
            std::array::from_fn(|at| (0..length).map(|nth| weight(nth) * frames[nth][at]).sum())
        }));
    }
    moments
}

/// SplitMix64's finaliser.
pub(crate) fn scramble(seed: u64) -> u64 {
    let mut bits = seed.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    bits ^ bits >> 31
}
