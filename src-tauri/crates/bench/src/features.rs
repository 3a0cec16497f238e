//! Writes what the reader's tagger sees of some messages, for `scripts/train-reader`.

use std::{fs, path::PathBuf};

use anyhow::Result;
use safetensors::{Dtype, tensor::TensorView};
use segue_analysis::{Models, TextEncoder};
use segue_language::{WordFeatures, word_features};

#[derive(clap::Args)]
pub struct Features {
    /// A JSON list of messages
    messages: PathBuf,
    /// The safetensors file to write, with one row for each word
    output: PathBuf,
}

impl Features {
    pub fn run(self) -> Result<()> {
        let messages: Vec<String> = serde_json::from_slice(&fs::read(&self.messages)?)?;
        let encoder = TextEncoder::new(&Models::locate());
        let mut lengths = Vec::new();
        let mut words: Vec<WordFeatures> = Vec::new();
        for message in &messages {
            let features = word_features(message, &encoder.states(message)?);
            lengths.push(features.len() as i32);
            words.extend(features);
        }
        let width = words.iter().map(|word| word.state.len()).max().unwrap_or(0);
        let mut states = Vec::with_capacity(words.len() * width);
        for (at, word) in words.iter().enumerate() {
            states.extend_from_slice(&word.state);
            states.resize((at + 1) * width, 0.0);
        }
        let starts: Vec<_> = words.iter().map(|word| word.place.start as i32).collect();
        let spellings: Vec<_> = words.iter().flat_map(|word| word.spellings).collect();
        let flags: Vec<_> =
            words.iter().flat_map(|word| &word.flags).map(|&on| u8::from(on)).collect();
        let tensors = [
            ("lengths", table(Dtype::I32, messages.len(), &lengths)?),
            ("starts", table(Dtype::I32, words.len(), &starts)?),
            ("states", table(Dtype::F32, words.len(), &states)?),
            ("spellings", table(Dtype::I32, words.len(), &spellings)?),
            ("flags", table(Dtype::U8, words.len(), &flags)?),
        ];
        Ok(safetensors::serialize_to_file(tensors, None, &self.output)?)
    }
}

fn table<Value: bytemuck::Pod>(
    kind: Dtype,
    rows: usize,
    values: &[Value],
) -> Result<TensorView<'_>> {
    let shape = vec![rows, values.len() / rows.max(1)];
    Ok(TensorView::new(kind, shape, bytemuck::cast_slice(values))?)
}
