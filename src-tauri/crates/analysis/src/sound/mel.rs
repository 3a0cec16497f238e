//! The mel front end, as librosa computes it.

use multiversion::multiversion;

use super::{Frames, Spectrogram};
use crate::{
    encoder::{FrontEnd, MelScale},
    vector,
};

// Slaney's scale is linear up to 1 kHz, which is 15 mels, and logarithmic above.
const KNEE_HZ: f64 = 1000.0;
const KNEE_MEL: f64 = 15.0;
const MELS_PER_NEPER: f64 = 14.545_078_505_785_56;

pub(crate) struct Mel {
    front_end: FrontEnd,
    spectrogram: Spectrogram,
    bands: Vec<Band>,
}

/// One triangle of the filter bank.
struct Band {
    first_bin: usize,
    weights: Vec<f32>,
}

impl FrontEnd {
    /// Turns mel power, after a gain, into the levels that the model reads.
    pub(crate) fn compress(self, values: &mut [f32], power_gain: f32) {
        compress(self, values, power_gain);
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn compress(front_end: FrontEnd, values: &mut [f32], power_gain: f32) {
    let log = front_end.log;
    let times = log.times * power_gain;
    let (scale, shift) = (log.gain / log.base.ln() / log.spread, log.mean / log.spread);
    for value in values {
        *value = vector::ln((times * *value + log.plus).max(log.floor)) * scale - shift;
    }
}

impl Mel {
    pub(crate) fn new(front_end: FrontEnd) -> Self {
        let FrontEnd { rate, fft, hop, bands, scale, .. } = front_end;
        let bottom = scale.mel(front_end.lowest_hz);
        let top = scale.mel(front_end.highest_hz());
        let edge = |nth: usize| scale.hz(bottom + (top - bottom) * nth as f64 / (bands + 1) as f64);
        let hz_per_bin = f64::from(rate) / fft as f64;
        let band = |nth| Band::new(edge(nth), edge(nth + 1), edge(nth + 2), hz_per_bin, scale);
        let bands = (0..bands).map(band).collect();
        Self { front_end, spectrogram: Spectrogram::new(rate, fft, hop), bands }
    }

    pub(crate) fn power(&self, samples: &[f32]) -> Frames {
        let FrontEnd { centred, fft, hop, .. } = self.front_end;
        let mirrored = centred.then(|| mirrored(samples, fft / 2));
        let samples = mirrored.as_deref().unwrap_or(samples);
        let mut power = Vec::with_capacity((samples.len() / hop + 1) * self.bands.len());
        self.spectrogram.each(samples, |spectrum| {
            power.extend(self.bands.iter().map(|band| band.power(spectrum)));
        });
        Frames::new(power, self.bands.len())
    }
}

/// With `margin` more at each end, reflected about the end samples.
fn mirrored(samples: &[f32], margin: usize) -> Vec<f32> {
    let before = samples.iter().skip(1).take(margin).rev();
    let after = samples.iter().rev().skip(1).take(margin);
    before.chain(samples).chain(after).copied().collect()
}

impl Band {
    fn new(low: f64, centre: f64, high: f64, hz_per_bin: f64, scale: MelScale) -> Self {
        let peak = if scale == MelScale::Htk { 1.0 } else { 2.0 / (high - low) };
        let first_bin = (low / hz_per_bin).ceil() as usize;
        let weights = (first_bin..)
            .map(|bin| bin as f64 * hz_per_bin)
            .take_while(|hz| *hz < high)
            .map(|hz| ((hz - low) / (centre - low)).min((high - hz) / (high - centre)))
            .map(|height| (height * peak) as f32);
        Self { first_bin, weights: weights.collect() }
    }

    fn power(&self, spectrum: &[f32]) -> f32 {
        self.weights.iter().zip(&spectrum[self.first_bin..]).map(|(weight, bin)| weight * bin).sum()
    }
}

impl MelScale {
    fn mel(self, hz: f64) -> f64 {
        match self {
            Self::Htk => 2595.0 * (1.0 + hz / 700.0).log10(),
            Self::Slaney if hz < KNEE_HZ => hz * KNEE_MEL / KNEE_HZ,
            Self::Slaney => KNEE_MEL + (hz / KNEE_HZ).ln() * MELS_PER_NEPER,
        }
    }

    fn hz(self, mel: f64) -> f64 {
        match self {
            Self::Htk => 700.0 * (10f64.powf(mel / 2595.0) - 1.0),
            Self::Slaney if mel < KNEE_MEL => mel * KNEE_HZ / KNEE_MEL,
            Self::Slaney => KNEE_HZ * ((mel - KNEE_MEL) / MELS_PER_NEPER).exp(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::encoder::MUSICNN;

    /// librosa 0.11.0 on the same chirp in noise: `log10(1 + 1e4 * melspectrogram(y=y, sr=16000,
    /// n_fft=512, hop_length=256, n_mels=96, center=False).T)`.
    const LIBROSA: &str = include_str!("librosa_mel.txt");

    #[test]
    fn bands_match_librosa() {
        let sample = |n: u64| {
            let t = n as f64 / 16_000.0;
            let chirp = (std::f64::consts::TAU * (200.0 * t + 40_000.0 * t * t)).sin();
            let noise = (n * n * 7919 % 1009) as f64 / 1009.0 - 0.5;
            (0.3 * chirp + 0.1 * noise) as f32
        };
        let front_end = MUSICNN.front_end;
        let power = Mel::new(front_end).power(&(0..1024).map(sample).collect::<Vec<_>>());

        let wanted: Vec<f32> = LIBROSA.split_whitespace().map(|n| n.parse().unwrap()).collect();
        assert_eq!(power.values().len(), wanted.len());
        let mut levels = power.values().to_vec();
        front_end.compress(&mut levels, 1.0);
        for (nth, (got, wanted)) in levels.iter().zip(wanted).enumerate() {
            assert!((got - wanted).abs() < 2e-4, "value {nth} is {got}, not {wanted}");
        }
    }
}
