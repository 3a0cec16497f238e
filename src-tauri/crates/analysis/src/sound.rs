//! From a file to the spectra that everything else reads.

mod excerpt;
mod mel;
mod resample;
mod spectrogram;

pub(crate) use excerpt::Excerpt;
pub(crate) use mel::Mel;
pub(crate) use spectrogram::{Frames, Resolution, Spectrogram};
