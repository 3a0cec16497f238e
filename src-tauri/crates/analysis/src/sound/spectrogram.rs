//! Short-time power spectra.

use std::{borrow::Cow, f32::consts::PI, slice::ChunksExact, sync::Arc};

use realfft::{RealFftPlanner, RealToComplex};

/// Rows of equal width, one for each step in time.
pub(crate) struct Frames {
    values: Vec<f32>,
    width: usize,
}

impl Frames {
    pub(crate) fn new(values: Vec<f32>, width: usize) -> Self {
        Self { values, width }
    }

    pub(crate) fn len(&self) -> usize {
        self.values.len() / self.width
    }

    pub(crate) fn values(&self) -> &[f32] {
        &self.values
    }

    pub(crate) fn rows(&self) -> ChunksExact<'_, f32> {
        self.values.chunks_exact(self.width)
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Resolution {
    pub(crate) hz_per_bin: f32,
    pub(crate) frames_per_s: f32,
}

impl Resolution {
    pub(crate) fn bin(self, hz: f32) -> usize {
        (hz / self.hz_per_bin).round() as usize
    }
}

pub(crate) struct Spectrogram {
    fft: Arc<dyn RealToComplex<f32>>,
    hann: Vec<f32>,
    rate: u32,
    hop: usize,
}

impl Spectrogram {
    pub(crate) fn new(rate: u32, size: usize, hop: usize) -> Self {
        let hann = (0..size).map(|n| (PI * n as f32 / size as f32).sin().powi(2)).collect();
        Self { fft: RealFftPlanner::new().plan_fft_forward(size), hann, rate, hop }
    }

    pub(crate) fn resolution(&self) -> Resolution {
        Resolution {
            hz_per_bin: self.rate as f32 / self.hann.len() as f32,
            frames_per_s: self.rate as f32 / self.hop as f32,
        }
    }

    pub(crate) fn power(&self, samples: &[f32]) -> Frames {
        let bins = self.fft.complex_len();
        let mut power = Vec::with_capacity((samples.len() / self.hop + 1) * bins);
        self.each(samples, |spectrum| power.extend_from_slice(spectrum));
        Frames::new(power, bins)
    }

    /// Frames lie wholly within the samples, except that there is always one.
    pub(crate) fn each(&self, samples: &[f32], mut take: impl FnMut(&[f32])) {
        let size = self.hann.len();
        let mut samples = Cow::from(samples);
        if samples.len() < size {
            samples.to_mut().resize(size, 0.0);
        }
        let mut input = self.fft.make_input_vec();
        let mut spectrum = self.fft.make_output_vec();
        let mut scratch = self.fft.make_scratch_vec();
        let mut power = vec![0.0; spectrum.len()];
        for frame in samples.windows(size).step_by(self.hop) {
            for ((input, sample), weight) in input.iter_mut().zip(frame).zip(&self.hann) {
                *input = sample * weight;
            }
            self.fft
                .process_with_scratch(&mut input, &mut spectrum, &mut scratch)
                .expect("the plan made these buffers");
            power.iter_mut().zip(&spectrum).for_each(|(power, bin)| *power = bin.norm_sqr());
            take(&power);
        }
    }
}
