//! Renders items to a WAV file, through the mixer that plays them.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use segue_domain::{QueueItem, Source};

use crate::deck::open_decoder;
use crate::mixer::{Mixer, Programme, fitting_crossfade_s};
use crate::{EntryId, frames};

const RATE: u32 = 44_100;
const SPEC: hound::WavSpec = hound::WavSpec {
    channels: 2,
    sample_rate: RATE,
    bits_per_sample: 16,
    sample_format: hound::SampleFormat::Int,
};
/// A WAV file counts its bytes, header included, in 32 bits.
const MOST_FRAMES: u64 = (u32::MAX as u64 - 1024) / 4;
/// The chunk that ends a mix. It names Segue as the software that wrote the file.
const SIGNATURE: &[u8] = b"LIST\x12\0\0\0INFOISFT\x06\0\0\0Segue\0";

#[derive(Debug, thiserror::Error)]
pub enum MixError {
    #[error("{name} cannot be played: {reason}")]
    Unplayable { name: String, reason: String },
    #[error("a WAV file holds {} minutes at most; make it shorter", MOST_FRAMES / u64::from(RATE) / 60)]
    TooLong,
    #[error("the mix cannot be written: {0}")]
    Write(#[from] hound::Error),
    #[error("the export was cancelled")]
    Cancelled,
}

/// Items whose real lengths have been measured. An item with no crossfade follows without a gap.
pub struct Mix {
    items: Vec<QueueItem>,
    frames: u64,
}

impl Mix {
    pub fn new(mut items: Vec<QueueItem>) -> Result<Self, MixError> {
        let (mut total_s, mut before_s) = (0.0, 0.0);
        for item in &mut items {
            let length_s = open_decoder(item)
                .and_then(|mut decoder| decoder.measure_duration_s().map_err(|e| e.to_string()))
                .map_err(|reason| unplayable(item, reason))?;
            item.span.end_s = Some(item.span.start_s + length_s);
            let wanted_s = item.crossfade_s.unwrap_or(0.0);
            total_s += length_s - fitting_crossfade_s(wanted_s, before_s, length_s);
            before_s = length_s;
        }
        Ok(Self { items, frames: frames(total_s, RATE) })
    }

    /// The length of the file that [`Self::write_wav`] makes, to the sample.
    pub fn duration_s(&self) -> f64 {
        self.frames as f64 / f64::from(RATE)
    }

    /// Refuses a length that no WAV file holds, before any work is done for it.
    pub fn check_length(seconds: f64) -> Result<(), MixError> {
        if seconds * f64::from(RATE) > MOST_FRAMES as f64 { Err(MixError::TooLong) } else { Ok(()) }
    }

    /// Whether the file is a mix as [`Self::write_wav`] left it, and so is no song of the listener's.
    pub fn is_written_at(path: &Path) -> bool {
        let mut end = [0; SIGNATURE.len()];
        let read = File::open(path).and_then(|mut file| {
            file.seek(SeekFrom::End(-(SIGNATURE.len() as i64)))?;
            file.read_exact(&mut end)
        });
        read.is_ok() && end == SIGNATURE
    }

    /// Writes CD-quality stereo to an empty file. `progress` is given the fraction done, and returns
    /// false to cancel.
    pub fn write_wav(
        &self,
        file: &mut File,
        progress: impl FnMut(f32) -> bool,
    ) -> Result<(), MixError> {
        Self::check_length(self.frames as f64 / f64::from(RATE))?;
        self.render(file, progress)?;
        Ok(sign(file).map_err(hound::Error::from)?)
    }

    fn render(
        &self,
        file: &mut File,
        mut progress: impl FnMut(f32) -> bool,
    ) -> Result<(), MixError> {
        let mut file = hound::WavWriter::new(BufWriter::new(file), SPEC)?;
        let mut mixer = Mixer::new(&self.items[..], RATE, EntryId(0), 0.0);
        let (mut block, mut left) = (Vec::new(), self.frames);
        while left > 0 {
            block.clear();
            // Each join is rounded to a frame, so the mixer may end a few frames off the total.
            if !mixer.mix(&mut block) && block.is_empty() {
                block.push([0.0; 2]);
            }
            let mut failures = mixer.take_marks().into_iter().flat_map(|mark| mark.failures);
            if let Some((entry, reason)) = failures.next() {
                return Err(unplayable(&self.items[entry.0 as usize], reason));
            }
            block.truncate(left as usize);
            left -= block.len() as u64;
            let mut writer = file.get_i16_writer(2 * block.len() as u32);
            for sample in block.as_flattened() {
                writer.write_sample((sample * 32_768.0).round() as i16);
            }
            writer.flush()?;
            if !progress(1.0 - left as f32 / self.frames as f32) {
                return Err(MixError::Cancelled);
            }
        }
        Ok(file.finalize()?)
    }
}

fn sign(file: &mut File) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))? + SIGNATURE.len() as u64;
    file.write_all(SIGNATURE)?;
    // The header counts the bytes after its first eight.
    file.seek(SeekFrom::Start(4))?;
    file.write_all(&(length as u32 - 8).to_le_bytes())
}

fn unplayable(item: &QueueItem, reason: String) -> MixError {
    let name = match &item.source {
        Source::Library { path, .. } | Source::Staged { path } => path.display().to_string(),
        Source::Remote { url } => url.clone(),
    };
    MixError::Unplayable { name, reason }
}

/// An entry's id is its index.
impl Programme for &[QueueItem] {
    fn following(&self, entry: EntryId) -> Option<EntryId> {
        Some(EntryId(entry.0 + 1)).filter(|next| (next.0 as usize) < self.len())
    }

    fn instead_of(&self, entry: EntryId) -> Option<EntryId> {
        self.following(entry)
    }

    fn item(&self, entry: EntryId) -> Result<QueueItem, String> {
        self.get(entry.0 as usize).cloned().ok_or_else(|| "there is nothing to play".into())
    }

    fn crossfade_s(&self) -> f32 {
        0.0
    }
}
