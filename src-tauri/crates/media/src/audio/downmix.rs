//! Folds any channel layout into mono or stereo.

use std::f32::consts::FRAC_1_SQRT_2;

use symphonia::core::audio::Position;

pub(super) struct Downmix {
    /// Each input channel's share of the left and the right. Empty when nothing changes.
    shares: Vec<[f32; 2]>,
    to_mono: bool,
}

impl Downmix {
    /// A `layout` that does not match the count of channels is replaced by the usual one.
    pub fn new(from: usize, layout: Position, to: usize) -> Self {
        let shares = match from {
            _ if from == to => Vec::new(),
            1 => vec![[1.0, 1.0]],
            _ if layout.bits().count_ones() as usize == from => with_headroom(layout, from),
            _ => with_headroom(usual_layout(from), from),
        };
        Self { shares, to_mono: to == 1 }
    }

    pub fn apply(&self, input: &[f32], out: &mut Vec<f32>) {
        if self.shares.is_empty() {
            return out.extend_from_slice(input);
        }
        for frame in input.chunks_exact(self.shares.len()) {
            let (mut left, mut right) = (0.0, 0.0);
            for (sample, share) in frame.iter().zip(&self.shares) {
                left += sample * share[0];
                right += sample * share[1];
            }
            if self.to_mono {
                out.push((left + right) / 2.0);
            } else {
                out.extend([left, right]);
            }
        }
    }
}

/// Scaled so that full scale on every channel at once still does not clip.
fn with_headroom(layout: Position, channels: usize) -> Vec<[f32; 2]> {
    let mut shares: Vec<_> = layout.iter().map(share).collect();
    shares.resize(channels, [FRAC_1_SQRT_2; 2]);
    let sum = |side: usize| shares.iter().map(|share| share[side]).sum::<f32>();
    let loudest = sum(0).max(sum(1)).max(1.0);
    shares.iter().map(|share| share.map(|side| side / loudest)).collect()
}

/// As ITU-R BS.775 has it: centre and surrounds at -3 dB, and no LFE.
fn share(position: Position) -> [f32; 2] {
    match position {
        Position::FRONT_LEFT | Position::FRONT_LEFT_CENTER => [1.0, 0.0],
        Position::FRONT_RIGHT | Position::FRONT_RIGHT_CENTER => [0.0, 1.0],
        Position::REAR_LEFT | Position::SIDE_LEFT | Position::TOP_FRONT_LEFT => {
            [FRAC_1_SQRT_2, 0.0]
        }
        Position::REAR_RIGHT | Position::SIDE_RIGHT | Position::TOP_FRONT_RIGHT => {
            [0.0, FRAC_1_SQRT_2]
        }
        Position::LFE1 | Position::LFE2 => [0.0, 0.0],
        Position::FRONT_CENTER => [FRAC_1_SQRT_2; 2],
        _ => [0.5, 0.5],
    }
}

/// FLAC's and WAV's defaults, as WAV channel masks.
fn usual_layout(channels: usize) -> Position {
    Position::from_bits_truncate(match channels {
        2 => 0x3,
        3 => 0x7,
        4 => 0x33,
        5 => 0x37,
        6 => 0x3f,
        7 => 0x70f,
        _ => 0x63f,
    })
}
