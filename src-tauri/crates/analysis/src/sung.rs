//! Tells the language that a track is sung in, with Whisper.

use std::{path::Path, sync::Arc};

use segue_domain::Span;
use segue_media::audio::{AudioError, contained};

use crate::{
    ModelError, Models, Processor,
    encoder::{EncoderManifest, Network},
    sound::{Excerpt, Mel, Spread, patches},
    vector,
};

/// Whisper hears 30 seconds at once: first five stretches joined, which are likeliest to hold some
/// singing, and then one from the middle, which keeps its sentences whole.
const LOOKS: [Spread; 2] =
    [Spread { windows: 5, window_s: 6.0 }, Spread { windows: 1, window_s: 30.0 }];
/// With this probability of one language, the second look is spared.
const SURE: f32 = 0.8;
/// Below this, no language is given.
const LIKELY: f32 = 0.4;

/// Holds Whisper's graph.
pub struct LanguageDetector {
    manifest: Arc<EncoderManifest>,
    network: Network,
    mel: Mel,
}

#[derive(Debug, Clone, PartialEq)]
pub struct SungLanguage {
    /// An ISO 639 code.
    pub code: String,
    pub probability: f32,
}

impl LanguageDetector {
    pub fn new(models: &Models, threads: usize) -> Result<Self, ModelError> {
        let encoder = models.whisper()?;
        Ok(Self {
            // Its int8 layers have no GPU kernels.
            network: Network::open(models, &encoder, Processor::Cpu, threads)?,
            mel: Mel::new(encoder.manifest.front_end),
            manifest: encoder.manifest,
        })
    }

    /// `None` if no language is likely. An instrumental is often taken for English, so ask only where
    /// a voice is heard. The outer error is not the track's fault.
    pub fn detect(
        &self,
        path: &Path,
        span: Span,
    ) -> Result<Result<Option<SungLanguage>, AudioError>, ModelError> {
        let codes = &self.manifest.sound.tags[0].names;
        let mut sums = vec![0.0; codes.len()];
        let mut best = (0, 0.0);
        for (nth, spread) in LOOKS.into_iter().enumerate() {
            let levels = match contained(|| self.levels(path, span, spread)) {
                Ok(levels) => levels,
                Err(error) => return Ok(Err(error)),
            };
            vector::add(&mut sums, &self.network.embed(&[&levels])?[0].tags);
            let means = sums.iter().map(|sum| sum / (nth + 1) as f32).enumerate();
            best = means.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or(best);
            if best.1 >= SURE {
                break;
            }
        }
        let (at, probability) = best;
        Ok(Ok(
            (probability >= LIKELY).then(|| SungLanguage { code: codes[at].clone(), probability })
        ))
    }

    fn levels(&self, path: &Path, span: Span, spread: Spread) -> Result<Vec<f32>, AudioError> {
        let excerpt = Excerpt::read(path, span, self.manifest.front_end.rate, spread)?;
        let mut samples = Vec::from_iter(excerpt.audible().flatten().copied());
        samples.resize(self.manifest.patch_samples(), 0.0);
        Ok(patches(&[self.mel.power(&samples)], &self.manifest))
    }
}
