//! Key, from a harmonic pitch-class profile (Gómez) matched to Faraldo's `bgate` profiles.

use std::f32::consts::{PI, TAU};

use segue_domain::{Key, Mode};

use crate::{
    sound::{Frames, Resolution},
    vector,
};

const MAJOR: [f32; 12] = [1.0, 0.0, 0.42, 0.0, 0.53, 0.37, 0.0, 0.77, 0.0, 0.38, 0.21, 0.30];
const MINOR: [f32; 12] = [1.0, 0.0, 0.36, 0.39, 0.0, 0.38, 0.0, 0.74, 0.27, 0.0, 0.42, 0.23];

const LOWEST_HZ: f32 = 40.0;
const HIGHEST_HZ: f32 = 3500.0;
const MIDDLE_C_HZ: f32 = 261.625_55;
/// The spectral envelope is taken at this spacing, as the strongest peak nearby.
const ENVELOPE_STEP_HZ: f32 = 100.0;
/// A peak 50 dB below the frame's strongest is noise, which whitening must not lift.
const NOISE_SHARE: f32 = 1e-5;
/// High peaks are mostly overtones: power is discounted by 20 dB over this range.
const TILT_HZ: f32 = 4000.0;
/// A peak may be the first to fourth harmonic of a note: semitones above it, and weight.
const HARMONICS: [(usize, f32); 4] = [(0, 1.0), (12, 1.0), (19, 0.4), (24, 0.25)];
/// A profile flatter than this, as the spread over the mean, is of noise or drums.
const FLATTEST: f32 = 0.08;

struct Peak {
    /// Above middle C.
    semitones: f32,
    weight: f32,
}

/// `None` for sound with no pitch.
pub(super) fn estimate(spectra: &[Frames], resolution: Resolution) -> Option<Key> {
    let frames = spectra.iter().flat_map(Frames::rows);
    let peaks: Vec<Peak> = frames.flat_map(|power| peaks(power, resolution)).collect();
    let mut profile = pitch_classes(&peaks, detuning(&peaks));
    let mean = vector::mean(&profile);
    profile.iter_mut().for_each(|class| *class -= mean);
    if (vector::dot(&profile, &profile) / 12.0).sqrt() <= FLATTEST * mean {
        return None;
    }
    let fits =
        [(Mode::Major, MAJOR), (Mode::Minor, MINOR)].into_iter().flat_map(|(mode, shape)| {
            let mean = vector::mean(&shape);
            let mut shape = shape.map(|class| class - mean);
            vector::normalise(&mut shape);
            (0..12).map(move |tonic| {
                let mut shape = shape;
                shape.rotate_right(tonic);
                (Key::new(tonic as u8, mode), vector::dot(&shape, &profile))
            })
        });
    fits.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(key, _)| key)
}

/// One frame's peaks, whitened so that a loud bass does not outvote the chords.
fn peaks(power: &[f32], resolution: Resolution) -> Vec<Peak> {
    let bins = resolution.bin(LOWEST_HZ)..resolution.bin(HIGHEST_HZ);
    let floor = (strongest(&power[bins.clone()]) * NOISE_SHARE).max(1e-6);
    let envelope = envelope(power, resolution);
    let is_peak = |&bin: &usize| power[bin] > floor.max(power[bin - 1]).max(power[bin + 1]);
    let peak = |bin: usize| {
        let [below, at, above] = [bin - 1, bin, bin + 1].map(|bin| (power[bin] + floor / 1e3).ln());
        let offset = 0.5 * (below - above) / (below - 2.0 * at + above).min(-f32::EPSILON);
        let hz = (bin as f32 + offset) * resolution.hz_per_bin;
        let place = hz / ENVELOPE_STEP_HZ;
        let [left, right] = [0, 1].map(|next| envelope[place as usize + next]);
        let whitened = (power[bin] / (left + (right - left) * place.fract())).min(1.0);
        Peak {
            semitones: 12.0 * (hz / MIDDLE_C_HZ).log2(),
            weight: whitened * 0.01_f32.powf(hz / TILT_HZ),
        }
    };
    bins.filter(is_peak).map(peak).collect()
}

fn envelope(power: &[f32], resolution: Resolution) -> Vec<f32> {
    let near = |step: usize| {
        let hz = step as f32 * ENVELOPE_STEP_HZ;
        let reach = (hz / 3.0).max(ENVELOPE_STEP_HZ);
        let bins = resolution.bin(hz - reach)..resolution.bin(hz + reach).min(power.len());
        strongest(&power[bins])
    };
    (0..(HIGHEST_HZ / ENVELOPE_STEP_HZ) as usize + 2).map(near).collect()
}

fn strongest(power: &[f32]) -> f32 {
    power.iter().fold(0.0, |most, &bin| if bin > most { bin } else { most })
}

/// How far the recording is from concert pitch, within half a semitone either way.
fn detuning(peaks: &[Peak]) -> f32 {
    let (sin, cos) = peaks.iter().fold((0.0, 0.0), |(sin, cos), peak| {
        let (y, x) = (TAU * peak.semitones.fract()).sin_cos();
        (sin + peak.weight * y, cos + peak.weight * x)
    });
    f32::atan2(sin, cos) / TAU
}

fn pitch_classes(peaks: &[Peak], detuning: f32) -> [f32; 12] {
    let mut heard = [0.0; 12];
    for peak in peaks {
        let pitch = peak.semitones - detuning;
        let in_tune = (PI * (pitch - pitch.round())).cos().powi(2);
        heard[(pitch.round() as i32).rem_euclid(12) as usize] += peak.weight * in_tune;
    }
    std::array::from_fn(|class| {
        HARMONICS.iter().map(|(above, weight)| weight * heard[(class + above) % 12]).sum()
    })
}
