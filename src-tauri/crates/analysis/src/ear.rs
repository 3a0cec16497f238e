//! Listens to tracks: one decode of a few windows, shared by everything that is measured.

use std::{path::Path, sync::Arc};

use segue_domain::{Descriptors, Embedding, Span};
use segue_media::audio::{AudioError, contained};

use crate::{
    Encoder, ExecutionProvider, Fingerprint, ModelError, Models, Processor, Ran, descriptors,
    encoder::{EncoderManifest, MUSICNN, Network},
    sound::{Excerpt, Frames, Mel, Spectrogram, Spread, patches, repeated_to},
};

/// Tempo needs four beats of the slowest music, and some to spare.
const MEASURED: Spread = Spread { windows: 8, window_s: 6.0 };
/// Fine enough at 16 kHz to tell semitones apart down to the bass.
const PITCH_FFT: usize = 4096;
const GPU_BATCH: usize = 8;

/// Holds one encoder's sound graph, for any number of threads.
pub struct Ear {
    manifest: Arc<EncoderManifest>,
    network: Network,
    mel: Mel,
    /// Only musicnn's ear measures, since every track passes through it.
    pitch: Option<Spectrogram>,
}

#[derive(Debug, Clone)]
pub struct Heard {
    pub embedding: Embedding,
    /// `None` from any encoder but musicnn.
    pub measures: Option<Measures>,
}

#[derive(Debug, Clone)]
pub struct Measures {
    pub descriptors: Descriptors,
    /// Right where the header is not.
    pub duration_s: f64,
    /// `None` for a sound that is too short or too steady to be told from others.
    pub fingerprint: Option<Fingerprint>,
}

impl Ear {
    pub fn new(
        models: &Models,
        encoder: &Encoder,
        device: Processor,
        threads: usize,
    ) -> Result<Self, ModelError> {
        let manifest = encoder.manifest.clone();
        let pitch = || Spectrogram::new(manifest.front_end.rate, PITCH_FFT, PITCH_FFT / 2);
        Ok(Self {
            network: Network::open(models, encoder, device, threads)?,
            mel: Mel::new(manifest.front_end),
            pitch: Arc::ptr_eq(&manifest, &MUSICNN).then(pitch),
            manifest,
        })
    }

    pub fn ran(&self) -> Ran {
        self.network.ran()
    }

    /// How many tracks are best heard at once.
    pub fn batch(&self) -> usize {
        if self.ran().provider == ExecutionProvider::Cuda { GPU_BATCH } else { 1 }
    }

    /// A result for each track. The outer error is no track's fault: no other would fare better.
    pub fn hear(
        &self,
        tracks: &[(&Path, Span)],
    ) -> Result<Vec<Result<Heard, AudioError>>, ModelError> {
        let read: Vec<_> =
            tracks.iter().map(|(path, span)| contained(|| self.read(path, *span))).collect();
        let patches: Vec<&[f32]> = read.iter().flatten().map(|(patches, _)| &patches[..]).collect();
        let mut embeddings = self.network.embed(&patches)?.into_iter();
        let mut heard = |(_, measures)| Heard {
            embedding: embeddings.next().expect("each track that was read has one"),
            measures,
        };
        Ok(read.into_iter().map(|track| track.map(&mut heard)).collect())
    }

    /// Of one patch of sound at the encoder's rate.
    pub(crate) fn embed_samples(&self, samples: Vec<f32>) -> Result<Vec<f32>, ModelError> {
        let patches = patches(&[self.mel.power(&samples)], &self.manifest);
        Ok(self.network.embed(&[&patches])?.remove(0).vector)
    }

    fn read(&self, path: &Path, span: Span) -> Result<(Vec<f32>, Option<Measures>), AudioError> {
        let manifest = &*self.manifest;
        let rate = manifest.front_end.rate;
        let Some(pitch) = &self.pitch else {
            let spread = Spread { windows: manifest.sound.patches, window_s: manifest.patch_s() };
            let excerpt = Excerpt::read(path, span, rate, spread)?;
            let mel = |window| self.mel.power(&repeated_to(window, manifest.patch_samples()));
            return Ok((patches(&excerpt.audible().map(mel).collect::<Vec<_>>(), manifest), None));
        };
        let excerpt = Excerpt::read(path, span, rate, MEASURED)?;
        let spectra: Vec<Frames> = excerpt.windows.iter().map(|w| pitch.power(w)).collect();
        let mels: Vec<Frames> = excerpt.audible().map(|window| self.mel.power(window)).collect();
        let resolution = pitch.resolution();
        let measures = Measures {
            descriptors: descriptors::describe(&mels, manifest.front_end, &spectra, resolution),
            duration_s: excerpt.duration_s,
            fingerprint: Fingerprint::of(&spectra, resolution),
        };
        Ok((patches(&mels, manifest), Some(measures)))
    }
}
