//! Energy: how intense the music feels, whatever level it was mastered at.

use super::{Texture, tempo::Pulse};
use crate::vector;

pub(super) fn estimate(texture: &Texture, pulse: Option<Pulse>) -> f32 {
    let attack = vector::mean(&texture.onsets.concat());
    let drive = pulse.map_or(0.0, |pulse| pulse.clarity);
    let intensity = 3.0 * (texture.fullness - 1.5) + 40.0 * (attack - 0.025) + 2.0 * (drive - 0.25);
    1.0 / (1.0 + (-intensity).exp())
}
