//! Listens to a track: one decode of a few windows, shared by everything that is measured.

use std::path::Path;

use segue_domain::{Descriptors, Embedding, Span};
use segue_media::audio::AudioError;

use crate::{
    Fingerprint, ModelError, Models,
    acoustic::AcousticEncoder,
    descriptors,
    sound::{Excerpt, Frames, Mel, Spectrogram},
};

/// Fine enough at 16 kHz to tell semitones apart down to the bass.
const PITCH_FFT: usize = 4096;

/// Holds the acoustic model. Each analysing thread has its own.
pub struct Ear {
    encoder: AcousticEncoder,
    mel: Mel,
    pitch: Spectrogram,
}

#[derive(Debug, Clone)]
pub struct Heard {
    pub descriptors: Descriptors,
    pub embedding: Embedding,
    /// Measured, so it is right where the header is not.
    pub duration_s: f64,
    /// `None` for a sound that is too short or too steady to be told from others.
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Debug, thiserror::Error)]
pub enum HearError {
    #[error(transparent)]
    Audio(#[from] AudioError),
    #[error("it holds no sound")]
    Empty,
    /// Not the track's fault: no other would fare better.
    #[error(transparent)]
    Model(#[from] ModelError),
}

impl Ear {
    pub fn load(models: &Models) -> Result<Self, ModelError> {
        let front_end = models.manifest().acoustic.front_end;
        Ok(Self {
            encoder: AcousticEncoder::load(models)?,
            mel: Mel::new(front_end),
            pitch: Spectrogram::new(front_end.rate, PITCH_FFT, PITCH_FFT / 2),
        })
    }

    pub fn hear(&mut self, path: &Path, span: Span) -> Result<Heard, HearError> {
        let excerpt = Excerpt::read(path, span, self.mel.front_end().rate)?;
        let spectra: Vec<Frames> = excerpt.windows.iter().map(|w| self.pitch.power(w)).collect();
        let mels: Vec<Frames> = excerpt.audible().map(|window| self.mel.power(window)).collect();
        let resolution = self.pitch.resolution();
        Ok(Heard {
            descriptors: descriptors::describe(&mels, self.mel.front_end(), &spectra, resolution),
            embedding: self.encoder.embed(&mels)?,
            duration_s: excerpt.duration_s,
            fingerprint: Fingerprint::of(&spectra, resolution),
        })
    }
}
