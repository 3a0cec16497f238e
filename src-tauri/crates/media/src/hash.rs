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

/// Uncompressed audio is also sampled this often, so that an edit of a second cannot fall between.
const CLOSE_WINDOWS_PER_S: f64 = 2.0;
const CLOSE_WINDOW_BYTES: u64 = 512;
/// Enough for 68 minutes. The windows of a longer file lie further apart.
const MOST_CLOSE_WINDOWS: u64 = 8192;
/// Where the header does not say how long the audio is, it is taken to be a CD's.
const CD_BYTES_PER_S: f64 = 176_400.0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct AudioHash(pub u128);

/// The hashes that a file goes by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Identity {
    pub hash: AudioHash,
    /// The hash of WAV or AIFF audio before it is refined, which is all that some libraries hold.
    pub coarse_hash: Option<AudioHash>,
}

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

    /// Adds windows that lie close together. An edit changes the length of compressed audio, but
    /// leaves uncompressed audio as it was everywhere else.
    pub(crate) fn refined(
        self,
        source: &mut Source,
        audio: Range<u64>,
        duration_s: Option<f64>,
    ) -> io::Result<Self> {
        let duration_s = duration_s.unwrap_or(audio.size() as f64 / CD_BYTES_PER_S);
        let windows =
            ((duration_s * CLOSE_WINDOWS_PER_S).ceil() as u64).clamp(1, MOST_CLOSE_WINDOWS);
        let stride = audio.size() / windows;
        let mut hasher = Xxh3Default::new();
        hasher.update(&self.0.to_be_bytes());
        for index in 0..windows {
            let start = audio.start + index * stride + stride / 2;
            hasher.update(source.range(audio.clip(start, CLOSE_WINDOW_BYTES))?);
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
    fn any_muted_second_of_uncompressed_audio_changes_the_refined_hash() {
        const BYTES_PER_S: usize = 16_000;
        let refined = |bytes: Vec<u8>| {
            let audio = 0..bytes.len() as u64;
            hash(bytes.clone()).refined(&mut Source::from(bytes), audio, Some(60.0)).unwrap()
        };
        let original: Vec<u8> = (0..60 * BYTES_PER_S).map(|index| (index % 251) as u8).collect();
        for start in (0..=59 * BYTES_PER_S).step_by(BYTES_PER_S / 3) {
            let mut muted = original.clone();
            muted[start..start + BYTES_PER_S].fill(0);
            assert_ne!(refined(muted), refined(original.clone()), "from byte {start}");
        }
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
