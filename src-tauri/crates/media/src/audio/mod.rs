//! A file's sound as a stream of samples, and what is measured from it. Memory does not grow with
//! the length of the file.

mod bare;
mod decoder;
mod demux;
mod downmix;
mod ffmpeg;
mod measure;
mod mp4;
mod native;
mod resample;
#[cfg(test)]
mod tests;

use std::io;

pub use decoder::{Decoder, contained};
pub use ffmpeg::ffmpeg;
pub use measure::{audible_span, estimate_loudness, measure_loudness, waveform};
pub use resample::Resampler;

#[derive(Debug, thiserror::Error)]
pub enum AudioError {
    #[error("the file cannot be read: {0}")]
    Io(#[from] io::Error),
    /// Holds the name of the format.
    #[error("{0} needs ffmpeg: install it and try again")]
    NeedsFfmpeg(&'static str),
    #[error("the file is damaged or is not audio: {0}")]
    Undecodable(String),
}

/// What a stream delivers, from its first sample to its last.
#[derive(Debug, Clone, Copy)]
struct Format {
    rate: u32,
    /// One or two.
    channels: usize,
    /// As the header has it, which may be far out.
    frames: Option<u64>,
}

/// A whole file's samples. Frame 0 is the first one that the encoder was given.
trait Stream: Send {
    fn format(&self) -> Format;

    /// Appends some interleaved frames, or returns false at the end.
    fn read(&mut self, out: &mut Vec<f32>) -> Result<bool, AudioError>;

    /// A frame past the end leaves nothing to read.
    fn seek(&mut self, frame: u64) -> Result<(), AudioError>;

    /// Finds the real end, and is left there.
    fn count_frames(&mut self) -> Result<u64, AudioError>;
}
