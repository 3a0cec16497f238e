//! Cuts mel windows into what an encoder's graph takes.

use std::borrow::Cow;

use super::Frames;
use crate::encoder::{Axis, EncoderManifest};

/// Evenly spread patches, end to end, compressed and laid out as the model was trained. `windows`
/// hold mel power, and none is empty. One that is too short for a patch repeats.
pub(crate) fn patches(windows: &[Frames], manifest: &EncoderManifest) -> Vec<f32> {
    let (frames, bands) = (manifest.sound.frames, manifest.front_end.bands);
    let mut axes = manifest.sound.axes.iter();
    let bands_first = axes.rfind(|axis| **axis != Axis::Channel) == Some(&Axis::Frames);
    let mut patches = Vec::new();
    for window in windows {
        let count =
            window.len().div_ceil(frames).min(manifest.sound.patches.div_ceil(windows.len()));
        for nth in 0..count {
            let centre = window.len() * (2 * nth + 1) / (2 * count);
            let first = centre.saturating_sub(frames / 2).min(window.len().saturating_sub(frames));
            let rows = window.rows().skip(first).cycle().take(frames);
            if bands_first {
                (0..bands).for_each(|band| patches.extend(rows.clone().map(|row| row[band])));
            } else {
                rows.for_each(|row| patches.extend_from_slice(row));
            }
        }
    }
    manifest.front_end.compress(&mut patches, 1.0);
    patches
}

/// A short sound as many whole times as fit and then silence, as CLAP was trained.
pub(crate) fn repeated_to(samples: &[f32], length: usize) -> Cow<'_, [f32]> {
    if samples.len() >= length {
        return samples.into();
    }
    let mut repeated = samples.repeat(length / samples.len());
    repeated.resize(length, 0.0);
    repeated.into()
}
