//! Files are encoded by ffmpeg, and its decoding of them is the outside truth.

mod damage;
mod gapless;
mod levels;

use std::f32::consts::TAU;
use std::path::{Path, PathBuf};
use std::process::Command;

use segue_domain::Span;
use tempfile::TempDir;

use super::Decoder;

struct Studio(TempDir);

impl Studio {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> PathBuf {
        std::fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    fn wav(&self, name: &str, rate: u32, channels: u16, samples: &[f32]) -> PathBuf {
        let sample_format = hound::SampleFormat::Float;
        let spec =
            hound::WavSpec { channels, sample_rate: rate, bits_per_sample: 32, sample_format };
        let mut writer = hound::WavWriter::create(self.path(name), spec).unwrap();
        samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        self.path(name)
    }

    fn encode(&self, source: &Path, name: &str, options: &str) -> PathBuf {
        run_ffmpeg(source, options, &self.path(name));
        self.path(name)
    }
}

fn run_ffmpeg(input: &Path, options: &str, output: &Path) -> Vec<u8> {
    let mut command = Command::new(super::ffmpeg().expect("these tests need ffmpeg"));
    command.args(["-v", "error", "-i"]).arg(input).args(options.split_whitespace()).arg(output);
    let run = command.output().unwrap();
    assert!(run.status.success(), "{}", String::from_utf8_lossy(&run.stderr));
    run.stdout
}

fn decoded_by_ffmpeg(path: &Path) -> Vec<f32> {
    let bytes = run_ffmpeg(path, "-f f32le", Path::new("-"));
    bytes.as_chunks().0.iter().map(|&word| f32::from_le_bytes(word)).collect()
}

/// Stereo, and never twice the same, so that a shift of one sample shows.
fn sweep(rate: u32, frames: usize) -> Vec<f32> {
    let frame = |n: usize| {
        let t = n as f32 / rate as f32;
        [0.5 * (TAU * (900.0 + 150.0 * t) * t).sin(), 0.4 * (TAU * (2500.0 - 90.0 * t) * t).sin()]
    };
    (0..frames).flat_map(frame).collect()
}

fn tone(rate: u32, hz: f32, seconds: f32, level: f32) -> Vec<f32> {
    let sample =
        |n| level * (TAU * (n as f64 * f64::from(hz) / f64::from(rate)).fract() as f32).sin();
    (0..(seconds * rate as f32) as usize).map(sample).collect()
}

fn drain(decoder: &mut Decoder) -> Vec<f32> {
    let mut samples = Vec::new();
    while let Some(block) = decoder.next_block().unwrap() {
        samples.extend_from_slice(block);
    }
    samples
}

fn open_without_ffmpeg(path: &Path) -> Decoder {
    Decoder::open_with(path, Span::default(), None).unwrap()
}

fn rms_difference(a: &[f32], b: &[f32]) -> f32 {
    let sum: f32 = a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum();
    (sum / a.len().min(b.len()) as f32).sqrt()
}
