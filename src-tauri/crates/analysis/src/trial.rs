//! The known-answer check that an encoder passes before it is switched on.

use std::f32::consts::TAU;

use crate::{
    Ear, Encoder, EncoderRole, JointText, ModelError, Models, Processor, fingerprint, vector,
};

/// Two sounds with their own captions must beat the two swapped, in all pairs but this many.
const SLIPS: usize = 1;
/// And by this much cosine on average. Weights that mean nothing score about zero.
const MARGIN: f32 = 0.05;
/// An encoder that puts two of these sounds nearer than this hears nothing.
const ALIKE: f32 = 0.99999;

/// From the time in seconds and a sample of white noise.
type Sound = fn(f32, f32) -> f32;

const SOUNDS: [(&str, Sound); 5] = [
    ("white noise, a hiss of static", |_, noise| 0.3 * noise),
    ("a high-pitched electronic beep", |t, _| gate(t, 0.5) * 0.3 * (TAU * 3000.0 * t).sin()),
    ("a siren wailing", |t, _| 0.3 * (TAU * 950.0 * t + 700.0 * (TAU * t / 2.0).sin()).sin()),
    ("a clock ticking", |t, noise| 0.6 * noise * (-400.0 * (t % 0.5)).exp()),
    ("a deep bass drum beat", |t, _| kick(t % 0.5)),
];

fn gate(t: f32, period: f32) -> f32 {
    (20.0 * (TAU * t / period).sin()).clamp(0.0, 1.0)
}

fn kick(t: f32) -> f32 {
    0.8 * (TAU * (50.0 * t - 3.0 * (-30.0 * t).exp())).sin() * (-9.0 * t).exp()
}

impl Encoder {
    /// Runs its graphs on made-up sounds, and a joint encoder's on their captions too.
    pub fn try_out(&self, models: &Models) -> Result<(), ModelError> {
        let sounds = hear_sounds(models, self)?;
        let verdict = match self.role() {
            EncoderRole::Acoustic => tells_apart(&sounds),
            EncoderRole::Joint => {
                let text = JointText::new(models, self);
                let captions: Result<Vec<_>, _> =
                    SOUNDS.iter().map(|(caption, _)| text.embed(caption)).collect();
                matches_captions(&sounds, &captions?)
            }
        };
        verdict.map_err(|cause| ModelError::Unusable { encoder: self.name().to_owned(), cause })
    }
}

fn hear_sounds(models: &Models, encoder: &Encoder) -> Result<Vec<Vec<f32>>, ModelError> {
    let ear = Ear::new(models, encoder, Processor::Cpu, 1)?;
    let rate = encoder.manifest.front_end.rate as f32;
    let hear = |(_, sound): &(&str, Sound)| {
        let noise = |n: usize| fingerprint::scramble(n as u64) as i32 as f32 / i32::MAX as f32;
        let sample = |n| sound(n as f32 / rate, noise(n));
        ear.embed_samples((0..encoder.manifest.patch_samples()).map(sample).collect())
    };
    SOUNDS.iter().map(hear).collect()
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(|a| (0..a).map(move |b| (a, b)))
}

fn tells_apart(sounds: &[Vec<f32>]) -> Result<(), String> {
    let has_direction = |sound: &Vec<f32>| vector::dot(sound, sound) > 0.5;
    let differ = |(a, b): (usize, usize)| vector::dot(&sounds[a], &sounds[b]) < ALIKE;
    match sounds.iter().all(has_direction) && pairs(sounds.len()).all(differ) {
        true => Ok(()),
        false => Err("it fails the known-answer check: it cannot tell test sounds apart".into()),
    }
}

/// Swapping within a pair cancels a caption or a sound that is near to everything.
fn matches_captions(sounds: &[Vec<f32>], captions: &[Vec<f32>]) -> Result<(), String> {
    let fit = |sound: usize, caption: usize| vector::dot(&sounds[sound], &captions[caption]);
    let margin = |(a, b)| (fit(a, a) + fit(b, b) - fit(a, b) - fit(b, a)) / 2.0;
    let margins: Vec<f32> = pairs(sounds.len()).map(margin).collect();
    let right = margins.iter().filter(|margin| **margin > 0.0).count();
    let mean = vector::mean(&margins);
    if right + SLIPS >= margins.len() && mean > MARGIN {
        return Ok(());
    }
    Err(format!(
        "it fails the known-answer check: it matched {right} of {} pairs of test sounds to their \
         captions, by a mean cosine of {mean:.3}",
        margins.len()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn axes(order: [usize; 5]) -> Vec<Vec<f32>> {
        order.map(|nth| (0..5).map(|at| f32::from(at == nth)).collect()).to_vec()
    }

    #[test]
    fn only_captions_that_follow_their_sounds_pass() {
        let sounds = axes([0, 1, 2, 3, 4]);
        assert!(matches_captions(&sounds, &sounds).is_ok());
        for captions in [axes([1, 2, 3, 4, 0]), axes([0; 5]), vec![vec![f32::NAN; 5]; 5]] {
            assert!(matches_captions(&sounds, &captions).is_err());
        }
    }

    #[test]
    fn a_deaf_encoder_fails() {
        assert!(tells_apart(&axes([0, 1, 2, 3, 4])).is_ok());
        for sounds in [axes([0, 1, 2, 3, 3]), vec![vec![0.0; 5]; 5], vec![vec![f32::NAN; 5]; 5]] {
            assert!(tells_apart(&sounds).is_err());
        }
    }
}
