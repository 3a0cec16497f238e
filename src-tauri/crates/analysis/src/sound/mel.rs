//! The mel front end, as librosa computes it.

use super::{Frames, Spectrogram};
use crate::manifest::FrontEnd;

// Slaney's scale is linear up to 1 kHz, which is 15 mels, and logarithmic above.
const KNEE_HZ: f64 = 1000.0;
const KNEE_MEL: f64 = 15.0;
const MELS_PER_NEPER: f64 = 14.545_078_505_785_56;

pub(crate) struct Mel {
    front_end: FrontEnd,
    spectrogram: Spectrogram,
    bands: Vec<Band>,
}

/// A triangle of unit area.
struct Band {
    first_bin: usize,
    weights: Vec<f32>,
}

impl FrontEnd {
    pub(crate) fn compress(self, power: f32) -> f32 {
        (1.0 + self.compression * power).ln() * std::f32::consts::LOG10_E
    }

    pub(crate) fn frames_per_s(self) -> f32 {
        self.rate as f32 / self.hop as f32
    }
}

impl Mel {
    pub(crate) fn new(front_end: FrontEnd) -> Self {
        let FrontEnd { rate, fft, hop, bands, .. } = front_end;
        let top = KNEE_MEL + (f64::from(rate) / 2.0 / KNEE_HZ).ln() * MELS_PER_NEPER;
        let edge = |nth: usize| hz(top * nth as f64 / (bands + 1) as f64);
        let hz_per_bin = f64::from(rate) / fft as f64;
        let band = |nth| Band::new(edge(nth), edge(nth + 1), edge(nth + 2), hz_per_bin);
        let bands = (0..bands).map(band).collect();
        Self { front_end, spectrogram: Spectrogram::new(rate, fft, hop), bands }
    }

    pub(crate) fn front_end(&self) -> FrontEnd {
        self.front_end
    }

    pub(crate) fn power(&self, samples: &[f32]) -> Frames {
        let spectra = self.spectrogram.power(samples);
        let mut power = Vec::with_capacity(spectra.len() * self.bands.len());
        for spectrum in spectra.rows() {
            power.extend(self.bands.iter().map(|band| band.power(spectrum)));
        }
        Frames::new(power, self.bands.len())
    }
}

impl Band {
    fn new(low: f64, centre: f64, high: f64, hz_per_bin: f64) -> Self {
        let first_bin = (low / hz_per_bin).ceil() as usize;
        let weights = (first_bin..)
            .map(|bin| bin as f64 * hz_per_bin)
            .take_while(|hz| *hz < high)
            .map(|hz| ((hz - low) / (centre - low)).min((high - hz) / (high - centre)))
            .map(|height| (height * 2.0 / (high - low)) as f32);
        Self { first_bin, weights: weights.collect() }
    }

    fn power(&self, spectrum: &[f32]) -> f32 {
        self.weights.iter().zip(&spectrum[self.first_bin..]).map(|(weight, bin)| weight * bin).sum()
    }
}

fn hz(mel: f64) -> f64 {
    if mel < KNEE_MEL {
        mel * KNEE_HZ / KNEE_MEL
    } else {
        KNEE_HZ * ((mel - KNEE_MEL) / MELS_PER_NEPER).exp()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::manifest::Manifest;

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
        let front_end = Manifest::builtin().acoustic.front_end;
        let power = Mel::new(front_end).power(&(0..1024).map(sample).collect::<Vec<_>>());

        let wanted: Vec<f32> = LIBROSA.split_whitespace().map(|n| n.parse().unwrap()).collect();
        assert_eq!(power.values().len(), wanted.len());
        for (nth, (power, wanted)) in power.values().iter().zip(wanted).enumerate() {
            let got = front_end.compress(*power);
            assert!((got - wanted).abs() < 2e-4, "value {nth} is {got}, not {wanted}");
        }
    }
}
