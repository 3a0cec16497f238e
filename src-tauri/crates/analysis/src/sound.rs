//! From a file to the spectra that everything else reads.

mod excerpt;
mod mel;
mod patches;
mod resample;
mod spectrogram;

pub(crate) use excerpt::{Excerpt, Spread};
pub(crate) use mel::Mel;
pub(crate) use patches::{patches, repeated_to};
pub(crate) use spectrogram::{Frames, Resolution, Spectrogram};
