mod callback;
mod mixing;
mod playing;
mod queue;
mod sleep;

use std::f64::consts::TAU;

use segue_domain::{QueueItem, Source, Span, TrackId};
use tempfile::TempDir;

struct Shelf(TempDir);

impl Shelf {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A mono file, as an item.
    fn item(&self, name: &str, rate: u32, samples: &[f32]) -> QueueItem {
        let path = self.0.path().join(name);
        let sample_format = hound::SampleFormat::Float;
        let spec =
            hound::WavSpec { channels: 1, sample_rate: rate, bits_per_sample: 32, sample_format };
        let mut writer = hound::WavWriter::create(&path, spec).unwrap();
        samples.iter().for_each(|&sample| writer.write_sample(sample).unwrap());
        writer.finalize().unwrap();
        let source = Source::Library { track: TrackId(1), path };
        QueueItem { source, span: Span::default(), gain_db: 0.0, crossfade_s: None }
    }

    fn missing(&self) -> QueueItem {
        let item = self.item("gone", 8000, &[]);
        std::fs::remove_file(self.0.path().join("gone")).unwrap();
        item
    }
}

fn tone(rate: u32, hz: f64, seconds: f64, level: f32) -> Vec<f32> {
    let sample = |n| level * (TAU * hz * n as f64 / f64::from(rate)).sin() as f32;
    (0..crate::frames(seconds, rate)).map(sample).collect()
}
