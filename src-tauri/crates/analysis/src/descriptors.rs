//! Tempo, key and energy: the measures that need no model.

mod energy;
mod key;
mod tempo;
mod texture;

use segue_domain::Descriptors;

use crate::{
    encoder::FrontEnd,
    sound::{Frames, Resolution},
};
use texture::Texture;

/// `mels` and `spectra` are of the same windows: one is sharp in time, the other in pitch.
pub(crate) fn describe(
    mels: &[Frames],
    front_end: FrontEnd,
    spectra: &[Frames],
    resolution: Resolution,
) -> Descriptors {
    let Some(texture) = Texture::of(mels, front_end) else {
        return Descriptors::default();
    };
    let pulse = tempo::pulse(&texture.onsets, front_end.frames_per_s());
    Descriptors {
        bpm: pulse.map(|pulse| pulse.bpm),
        key: key::estimate(spectra, resolution),
        energy: energy::estimate(&texture, pulse),
    }
}
