//! How full and how eventful the sound is, once its level is taken out.

use crate::{encoder::FrontEnd, sound::Frames, vector};

/// The mean mel power that every track is brought to: that of music at about -20 dB.
const REFERENCE_POWER: f32 = 0.12;
/// About -80 dB.
const SILENT_POWER: f32 = 1e-7;

pub(super) struct Texture {
    /// For each window and frame, how far the bands rose above the last second's usual.
    pub(super) onsets: Vec<Vec<f32>>,
    /// The mean of the compressed bands: low for a flute, high for a wall of guitars.
    pub(super) fullness: f32,
}

impl Texture {
    /// `None` for silence.
    pub(super) fn of(mels: &[Frames], front_end: FrontEnd) -> Option<Self> {
        let means: Vec<f32> = mels.iter().map(|mel| vector::mean(mel.values())).collect();
        let power = vector::mean(&means);
        if power < SILENT_POWER {
            return None;
        }
        let gain = REFERENCE_POWER / power;
        let (fullness, onsets): (Vec<f32>, _) = mels
            .iter()
            .map(|mel| {
                let mut levels = mel.values().to_vec();
                front_end.compress(&mut levels, gain);
                let levels = Frames::new(levels, front_end.bands);
                let onsets =
                    above_local_mean(&flux(&levels), front_end.frames_per_s() as usize / 2);
                (vector::mean(levels.values()), onsets)
            })
            .unzip();
        Some(Self { onsets, fullness: vector::mean(&fullness) })
    }
}

fn flux(levels: &Frames) -> Vec<f32> {
    let rise = |(before, now): (&[f32], &[f32])| {
        let rises = before.iter().zip(now).map(|(before, now)| (now - before).max(0.0));
        rises.sum::<f32>() / now.len() as f32
    };
    levels.rows().zip(levels.rows().skip(1)).map(rise).collect()
}

fn above_local_mean(values: &[f32], reach: usize) -> Vec<f32> {
    let around = |at: usize| &values[at.saturating_sub(reach)..values.len().min(at + reach + 1)];
    (0..values.len()).map(|at| (values[at] - vector::mean(around(at))).max(0.0)).collect()
}
