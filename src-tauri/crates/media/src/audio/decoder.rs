//! Chooses how to decode a file, and cuts a span out of it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use segue_domain::Span;

use super::bare::BareFile;
use super::ffmpeg::{Piped, ffmpeg};
use super::native::Native;
use super::{AudioError, Format, Stream};

/// Streams a span of a file as mono or stereo, without the encoder's delay and padding.
pub struct Decoder {
    stream: Box<dyn Stream>,
    format: Format,
    /// These three count frames from the start of the file.
    start: u64,
    end: Option<u64>,
    position: u64,
    block: Vec<f32>,
}

impl Decoder {
    /// The format is told by the content, never by the name.
    pub fn open(path: &Path, span: Span) -> Result<Self, AudioError> {
        Self::open_with(path, span, ffmpeg().as_deref())
    }

    pub(super) fn open_with(
        path: &Path,
        span: Span,
        ffmpeg: Option<&Path>,
    ) -> Result<Self, AudioError> {
        let stream = open_stream(path, ffmpeg)?;
        let format = stream.format();
        let start = frames(span.start_s, format.rate);
        let end = span.end_s.map(|end_s| frames(end_s, format.rate).max(start));
        let mut decoder = Self { stream, format, start, end, position: 0, block: Vec::new() };
        if start > 0 {
            decoder.seek(0.0)?;
        }
        Ok(decoder)
    }

    pub fn rate(&self) -> u32 {
        self.format.rate
    }

    /// One or two: anything wider is mixed down.
    pub fn channels(&self) -> usize {
        self.format.channels
    }

    /// The span's length by the file's header. Only a hint: see [`Self::measure_duration_s`].
    pub fn duration_s(&self) -> Option<f64> {
        self.end.or(self.format.frames).map(|end| self.seconds_into_span(end))
    }

    /// The span's real length, found without decoding where the format allows. Rewinds.
    pub fn measure_duration_s(&mut self) -> Result<f64, AudioError> {
        let total = contained(|| self.stream.count_frames())?;
        self.format.frames = Some(total);
        self.end = self.end.map(|end| end.min(total));
        self.seek(0.0)?;
        Ok(self.seconds_into_span(self.end.unwrap_or(total)))
    }

    /// Where the next block starts, in seconds within the span.
    pub fn position_s(&self) -> f64 {
        self.seconds_into_span(self.position)
    }

    /// Goes to the exact sample, in seconds within the span, and decodes at most a quarter of a
    /// second on the way. Past the end there is simply nothing to read.
    pub fn seek(&mut self, seconds: f64) -> Result<(), AudioError> {
        self.position = self.start.saturating_add(frames(seconds, self.rate()));
        contained(|| self.stream.seek(self.position))
    }

    /// The next interleaved frames: never empty, always finite.
    pub fn next_block(&mut self) -> Result<Option<&[f32]>, AudioError> {
        let left = self.end.map_or(u64::MAX, |end| end.saturating_sub(self.position));
        self.block.clear();
        while self.block.is_empty() {
            if left == 0 || !contained(|| self.stream.read(&mut self.block))? {
                return Ok(None);
            }
        }
        let taken = left.min((self.block.len() / self.channels()) as u64);
        self.block.truncate(taken as usize * self.channels());
        self.position += taken;
        // One NaN in a float file would poison every filter downstream for good.
        for sample in &mut self.block {
            *sample = if sample.abs() <= LOUDEST_SAMPLE { *sample } else { 0.0 };
        }
        Ok(Some(&self.block))
    }

    fn seconds_into_span(&self, frame: u64) -> f64 {
        frame.saturating_sub(self.start) as f64 / f64::from(self.rate())
    }
}

/// 60 dB over full scale. Float files do exceed 1, but beyond this a value is damage.
const LOUDEST_SAMPLE: f32 = 1000.0;
/// More than any file holds, and far enough from the integer's limit to add to.
const MOST_FRAMES: u64 = 1 << 48;

fn frames(seconds: f64, rate: u32) -> u64 {
    ((seconds * f64::from(rate)).round() as u64).min(MOST_FRAMES)
}

fn open_stream(path: &Path, ffmpeg: Option<&Path>) -> Result<Box<dyn Stream>, AudioError> {
    // Asked first, because symphonia's search for a header finds false MP3 frames in these.
    let native = match BareFile::open(path)?.foreign_format()? {
        Some(name) => Err(AudioError::NeedsFfmpeg(name)),
        None => contained(|| Native::open(path)),
    };
    match (native, ffmpeg) {
        (Ok(native), Some(ffmpeg)) if native.is_second_best() => {
            Ok(Piped::open(ffmpeg, path).map_or(Box::new(native), |piped| Box::new(piped)))
        }
        (Ok(native), _) => Ok(Box::new(native)),
        (Err(AudioError::NeedsFfmpeg(_)), Some(ffmpeg)) => Ok(Box::new(Piped::open(ffmpeg, path)?)),
        (Err(error @ AudioError::Undecodable(_)), Some(ffmpeg)) => {
            Ok(Box::new(Piped::open(ffmpeg, path).map_err(|_| error)?))
        }
        (Err(error), _) => Err(error),
    }
}

/// Turns a decoder's panic over a strange file into that file's error.
pub fn contained<T>(work: impl FnOnce() -> Result<T, AudioError>) -> Result<T, AudioError> {
    catch_unwind(AssertUnwindSafe(work))
        .unwrap_or_else(|_| Err(AudioError::Undecodable("its decoder crashed".into())))
}
