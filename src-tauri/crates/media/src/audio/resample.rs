//! Changes the sample rate of a stream.

use std::ops::RangeInclusive;

use rubato::audioadapter_buffers::direct::InterleavedSlice;
use rubato::{Fft, FixedSync, Resampler as _, WindowFunction};

use super::AudioError;

pub(super) const RATES: RangeInclusive<u32> = 1_000..=1_536_000;

/// The filter's length at the lower of the two rates, which sets how sharp its edge is.
const FILTER_FRAMES: usize = 512;

/// Takes interleaved blocks of any size. The output is in step with the input: the filter's delay
/// is removed, and `n` frames in give [`Resampler::frames_out`] frames out.
pub struct Resampler {
    /// `None` between equal rates, where samples pass untouched.
    filter: Option<Fft<f32>>,
    from: u32,
    to: u32,
    channels: usize,
    pending: Vec<f32>,
    chunk: Vec<f32>,
    taken: u64,
    /// Frames that have left the filter, its delay included.
    made: u64,
}

impl Resampler {
    pub fn new(from: u32, to: u32, channels: usize) -> Result<Self, AudioError> {
        let refused = || AudioError::Undecodable(format!("{from} Hz cannot become {to} Hz"));
        if !RATES.contains(&from) || !RATES.contains(&to) {
            return Err(refused());
        }
        let filter = (from != to).then(|| {
            // An even count of periods makes the delay, half a chunk, a whole number of frames.
            let common = gcd(from, to);
            let periods = FILTER_FRAMES.div_ceil((from.min(to) / common) as usize);
            let chunk = periods.next_multiple_of(2) * (from / common) as usize;
            let window = WindowFunction::BlackmanHarris2;
            Fft::new_custom(from as usize, to as usize, chunk, 1, channels, window, FixedSync::Both)
        });
        let filter = filter.transpose().map_err(|_| refused())?;
        let chunk = vec![0.0; filter.as_ref().map_or(0, |f| f.output_frames_max() * channels)];
        Ok(Self { filter, from, to, channels, pending: Vec::new(), chunk, taken: 0, made: 0 })
    }

    pub fn frames_out(&self, frames_in: u64) -> u64 {
        (frames_in * u64::from(self.to) + u64::from(self.from) / 2) / u64::from(self.from)
    }

    /// Appends what is ready to `out`. The last few milliseconds wait for more, or for `finish`.
    pub fn process(&mut self, input: &[f32], out: &mut Vec<f32>) {
        if self.filter.is_none() {
            return out.extend_from_slice(input);
        }
        self.taken += (input.len() / self.channels) as u64;
        self.pending.extend_from_slice(input);
        self.filter_pending(out);
    }

    /// Appends the rest, and is ready for a new stream.
    pub fn finish(&mut self, out: &mut Vec<f32>) {
        if let Some(filter) = &self.filter {
            self.pending.resize(2 * filter.input_frames_next() * self.channels, 0.0);
            self.filter_pending(out);
        }
        self.reset();
    }

    /// Forgets the stream so far, as after a seek.
    pub fn reset(&mut self) {
        if let Some(filter) = &mut self.filter {
            filter.reset();
        }
        self.pending.clear();
        (self.taken, self.made) = (0, 0);
    }

    fn filter_pending(&mut self, out: &mut Vec<f32>) {
        let owed = self.frames_out(self.taken);
        let Some(filter) = &mut self.filter else { return };
        let (frames_in, frames_out) = (filter.input_frames_next(), filter.output_frames_next());
        let delay = filter.output_delay() as u64;
        let chunks = self.pending.chunks_exact(frames_in * self.channels);
        let used = self.pending.len() - chunks.remainder().len();
        for input in chunks {
            const SIZED: &str = "the buffers have the sizes that the filter asked for";
            let input = InterleavedSlice::new(input, self.channels, frames_in).expect(SIZED);
            let mut output =
                InterleavedSlice::new_mut(&mut self.chunk, self.channels, frames_out).expect(SIZED);
            filter.process_into_buffer(&input, &mut output, None).expect(SIZED);
            let index = |frame: u64| {
                frame.saturating_sub(self.made).min(frames_out as u64) as usize * self.channels
            };
            out.extend_from_slice(&self.chunk[index(delay)..index(delay + owed)]);
            self.made += frames_out as u64;
        }
        self.pending.drain(..used);
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}
