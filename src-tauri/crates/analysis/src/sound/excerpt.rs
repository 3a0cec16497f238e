//! The few stretches of a track that are listened to.

use std::path::Path;

use segue_domain::Span;
use segue_media::audio::{AudioError, Decoder};

use super::resample::Resampler;
use crate::vector;

/// A track that the windows would nearly cover is one window. The limit is not a round number,
/// which two encodings of one clip could fall either side of.
const WHOLE_WITHIN_S: f64 = 0.7;
/// -80 dB.
const SILENT_POWER: f32 = 1e-8;

#[derive(Debug, Clone, Copy)]
pub(crate) struct Spread {
    pub(crate) windows: usize,
    pub(crate) window_s: f64,
}

pub(crate) struct Excerpt {
    /// Mono, evenly spread, in order. There is at least one, and none is empty.
    pub(crate) windows: Vec<Vec<f32>>,
    pub(crate) duration_s: f64,
}

impl Excerpt {
    pub(crate) fn read(
        path: &Path,
        span: Span,
        rate: u32,
        spread: Spread,
    ) -> Result<Self, AudioError> {
        let mut decoder = Decoder::open(path, span)?;
        let resampler = Resampler::new(decoder.rate(), rate);
        let duration_s = decoder.measure_duration_s()?;
        let mut windows = Vec::new();
        let mut damage = None;
        for (start_s, length_s) in spread.over(duration_s) {
            match decoder.seek(start_s).and_then(|()| mono(&mut decoder, length_s)) {
                Ok(samples) if samples.is_empty() => {}
                Ok(samples) => windows.push(resampler.run(&samples)),
                Err(error) => damage = Some(error),
            }
        }
        if windows.is_empty() {
            return Err(damage.unwrap_or(AudioError::Undecodable("it holds no sound".into())));
        }
        Ok(Self { windows, duration_s })
    }

    /// The windows that are not silent, so that the gap before a hidden track is not taken for
    /// the music. All of them, if the track is silent.
    pub(crate) fn audible(&self) -> impl Iterator<Item = &[f32]> {
        let sounds =
            |window: &[f32]| vector::dot(window, window) > SILENT_POWER * window.len() as f32;
        let any_sounds = self.windows.iter().any(|window| sounds(window));
        self.windows.iter().map(Vec::as_slice).filter(move |window| !any_sounds || sounds(window))
    }
}

impl Spread {
    /// Each window's start and length.
    fn over(self, duration_s: f64) -> Vec<(f64, f64)> {
        let Self { windows, window_s } = self;
        let whole_s = windows as f64 * window_s + WHOLE_WITHIN_S;
        if duration_s <= whole_s {
            return vec![(0.0, whole_s)];
        }
        let centre = |nth: usize| duration_s * (nth as f64 + 0.5) / windows as f64;
        (0..windows).map(|nth| (centre(nth) - window_s / 2.0, window_s)).collect()
    }
}

fn mono(decoder: &mut Decoder, length_s: f64) -> Result<Vec<f32>, AudioError> {
    let wanted = (length_s * f64::from(decoder.rate())) as usize;
    let channels = decoder.channels();
    let mut samples = Vec::new();
    while samples.len() < wanted
        && let Some(block) = decoder.next_block()?
    {
        match channels {
            1 => samples.extend_from_slice(block),
            _ => {
                samples.extend(block.as_chunks().0.iter().map(|[left, right]| (left + right) / 2.0))
            }
        }
    }
    samples.truncate(wanted);
    Ok(samples)
}
