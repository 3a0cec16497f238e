//! Renders items to a WAV file, through the mixer that plays them.

use std::fs;
use std::path::{Path, PathBuf};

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

#[derive(Debug, thiserror::Error)]
pub enum MixError {
    #[error("{name} cannot be played: {reason}")]
    Unplayable { name: String, reason: String },
    #[error("a WAV file holds {} minutes at most; make it shorter", MOST_FRAMES / u64::from(RATE) / 60)]
    TooLong,
    #[error("{} cannot be written: {source}", path.display())]
    Write { path: PathBuf, source: hound::Error },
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

    /// Writes CD-quality stereo. `progress` is given the fraction done, and returns false to
    /// cancel. Whatever is at `path` stays there unless the whole mix was written.
    pub fn write_wav(
        &self,
        path: &Path,
        progress: impl FnMut(f32) -> bool,
    ) -> Result<(), MixError> {
        Self::check_length(self.frames as f64 / f64::from(RATE))?;
        let failed = |source| MixError::Write { path: path.to_owned(), source };
        let partial = path.with_added_extension(format!("{}.part", std::process::id()));
        let written = self
            .render(&partial, progress, failed)
            .and_then(|()| fs::rename(&partial, path).map_err(|error| failed(error.into())));
        if written.is_err() {
            // It may never have been made.
            let _ = fs::remove_file(&partial);
        }
        written
    }

    fn render(
        &self,
        path: &Path,
        mut progress: impl FnMut(f32) -> bool,
        failed: impl Fn(hound::Error) -> MixError,
    ) -> Result<(), MixError> {
        let mut file = hound::WavWriter::create(path, SPEC).map_err(&failed)?;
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
            writer.flush().map_err(&failed)?;
            if !progress(1.0 - left as f32 / self.frames as f32) {
                return Err(MixError::Cancelled);
            }
        }
        file.finalize().map_err(failed)
    }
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
