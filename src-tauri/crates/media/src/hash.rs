//! A file's identity: a hash of samples of its audio bytes, which no tag is part of.
//!
//! Libraries store these hashes. Changing what is sampled parts every moved file from its history.

use std::{io, ops::Range};

use xxhash_rust::xxh3::Xxh3Default;

use crate::source::{Extent, Source};

const WINDOW_BYTES: u64 = 2048;
/// Windows in each round. A further round is taken only while the file has shown mostly silence.
const ROUNDS: [u64; 3] = [8, 64, 1024];
const ENOUGH_SOUND: usize = 3;
/// Coded silence is a few byte values repeated; sound uses most of them.
const VALUES_IN_SOUND: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AudioHash(pub u128);

impl AudioHash {
    pub(crate) fn of_parts(parts: &[&[u8]]) -> Self {
        let mut hasher = Xxh3Default::new();
        parts.iter().for_each(|part| hasher.update(part));
        Self(hasher.digest128())
    }

    /// Hashes the length of `audio`, evenly spread windows of it, and `parameters` that give the
    /// same bytes another sound, such as a sample rate.
    pub(crate) fn sample(
        source: &mut Source,
        audio: Range<u64>,
        parameters: &[u8],
    ) -> io::Result<Self> {
        let mut hasher = Xxh3Default::new();
        hasher.update(parameters);
        hasher.update(&audio.size().to_be_bytes());
        for windows in ROUNDS {
            if audio.size() <= 2 * windows * WINDOW_BYTES {
                hasher.update(source.range(audio)?);
                break;
            }
            let stride = (audio.size() - WINDOW_BYTES) / (windows - 1);
            let mut with_sound = 0;
            for index in 0..windows {
                let window = source.bytes(audio.start + index * stride, WINDOW_BYTES)?;
                hasher.update(window);
                with_sound += usize::from(with_sound < ENOUGH_SOUND && has_sound(window));
            }
            if with_sound >= ENOUGH_SOUND {
                break;
            }
        }
        Ok(Self(hasher.digest128()))
    }
}

fn has_sound(window: &[u8]) -> bool {
    let mut seen = [false; 256];
    window.iter().for_each(|&byte| seen[usize::from(byte)] = true);
    seen.iter().filter(|&&seen| seen).count() >= VALUES_IN_SOUND
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hash(bytes: Vec<u8>) -> AudioHash {
        let audio = 0..bytes.len() as u64;
        AudioHash::sample(&mut Source::from(bytes), audio, &[]).unwrap()
    }

    #[test]
    fn a_short_sound_in_a_long_silence_tells_files_apart() {
        let with_sound = |seed: u8| {
            let mut bytes = vec![0; 8 << 20];
            let sound = bytes[1_000_000..1_020_000].iter_mut().enumerate();
            sound.for_each(|(index, byte)| *byte = (index as u8).wrapping_mul(seed));
            bytes
        };
        assert_ne!(hash(with_sound(3)), hash(with_sound(5)));
    }
}
