//! Resamples a whole window at once. Far cheaper than the player's resampler, because mel bands
//! need 60 dB of rejection where ears need twice that.

use std::f32::consts::PI;

use multiversion::multiversion;

use crate::vector;

/// The filter's length, in samples of the lower rate.
const SPAN: f32 = 32.0;
/// Where the filter is half down, as a share of the lower Nyquist frequency.
const CUTOFF: f32 = 0.96;
/// Exact for the usual rates; others are off by at most a 320th of a sample.
const PHASES: usize = 320;

/// A polyphase windowed sinc with no delay.
pub(super) struct Resampler {
    from: u64,
    to: u64,
    taps: usize,
    filters: Vec<f32>,
}

impl Resampler {
    pub(super) fn new(from: u32, to: u32) -> Self {
        let narrowing = (to as f32 / from as f32).min(1.0);
        let taps = ((SPAN / narrowing) as usize).next_multiple_of(16);
        let half = (taps / 2) as f32;
        let cutoff = CUTOFF * narrowing;
        let filters = (0..PHASES * taps).map(|n| {
            let distance = (n % taps) as f32 - half - (n / taps) as f32 / PHASES as f32;
            let angle = PI * cutoff * distance;
            let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
            cutoff * sinc * (PI / 2.0 * distance / half).cos().powi(2)
        });
        Self { from: from.into(), to: to.into(), taps, filters: filters.collect() }
    }

    pub(super) fn run(&self, samples: &[f32]) -> Vec<f32> {
        if self.from == self.to {
            return samples.to_vec();
        }
        let margin = vec![0.0; self.taps / 2];
        let mut output = vec![0.0; (samples.len() as u64 * self.to).div_ceil(self.from) as usize];
        convolve(self, &[&margin, samples, &margin].concat(), &mut output);
        output
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
fn convolve(resampler: &Resampler, padded: &[f32], output: &mut [f32]) {
    let Resampler { from, to, taps, ref filters } = *resampler;
    let (whole_step, part_step) = ((from / to) as usize, from % to);
    let phases_per_part = PHASES as f64 / to as f64;
    let (mut whole, mut part) = (0, 0);
    for sample in output {
        let phase = ((part as f64 + 0.5) * phases_per_part) as usize;
        *sample = vector::dot(&filters[phase * taps..][..taps], &padded[whole..][..taps]);
        whole += whole_step;
        part += part_step;
        if part >= to {
            whole += 1;
            part -= to;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tone(hz: f64, rate: u32) -> Vec<f32> {
        let step = std::f64::consts::TAU * hz / f64::from(rate);
        (0..rate).map(|n| (f64::from(n) * step).sin() as f32).collect()
    }

    fn worst_error(got: &[f32], wanted: &[f32]) -> f32 {
        assert_eq!(got.len(), wanted.len());
        (100..got.len() - 100).map(|n| (got[n] - wanted[n]).abs()).fold(0.0, f32::max)
    }

    #[test]
    fn a_tone_keeps_its_pitch_level_and_phase() {
        for from in [8_000, 11_025, 16_000, 22_050, 37_801, 44_100, 48_000, 192_000] {
            let resampled = Resampler::new(from, 16_000).run(&tone(3000.0, from));
            assert!(worst_error(&resampled, &tone(3000.0, 16_000)) < 0.01, "from {from}");
        }
    }

    #[test]
    fn what_is_too_high_does_not_fold_back() {
        let resampled = Resampler::new(44_100, 16_000).run(&tone(10_000.0, 44_100));
        assert!(worst_error(&resampled, &[0.0; 16_000]) < 0.001);
    }
}
