//! The text side of a joint encoder: English words to the vector of the sound that they describe.

use ort::{session::Session, value::Tensor};
use tokenizers::{Tokenizer, TruncationParams};

use crate::{Encoder, ModelError, Models, resting::Resting, runtime, vector};

/// Loads its model when it is used, and unloads it after ten idle minutes. Clones share it.
#[derive(Clone)]
pub struct JointText {
    models: Models,
    encoder: Encoder,
    loaded: Resting<(Tokenizer, Session)>,
}

impl JointText {
    pub fn new(models: &Models, encoder: &Encoder) -> Self {
        Self { models: models.clone(), encoder: encoder.clone(), loaded: Resting::default() }
    }

    pub fn encoder(&self) -> &Encoder {
        &self.encoder
    }

    /// A vector of unit length.
    pub fn embed(&self, english: &str) -> Result<Vec<f32>, ModelError> {
        let Encoder { manifest, folder, .. } = &self.encoder;
        let tower =
            manifest.text.as_ref().ok_or_else(|| self.encoder.broken("it reads no text"))?;
        let open = || {
            let tokenizer = tokenizer(&folder.join(&tower.tokenizer), tower.most_tokens);
            let tokenizer = tokenizer.map_err(|error| self.encoder.broken(error))?;
            let session = runtime::on_cpu(&self.models, &folder.join(&tower.graph), 1)?;
            Ok((tokenizer, session.map_err(|error| self.encoder.broken(error))?))
        };
        let mut vector = self.loaded.with(open, |(tokenizer, session)| {
            let tokens = tokenizer.encode(english, true).map_err(|e| self.encoder.broken(e))?;
            run(session, tokens.get_ids(), &tower.output, manifest.vector_size())
                .map_err(|error| self.encoder.broken(error))
        })?;
        vector::normalise(&mut vector);
        Ok(vector)
    }
}

fn tokenizer(path: &std::path::Path, max_length: usize) -> tokenizers::Result<Tokenizer> {
    let mut tokenizer = Tokenizer::from_file(path)?;
    let truncation = TruncationParams { max_length, ..TruncationParams::default() };
    // Some graphs take no mask, and would read padding as words.
    tokenizer.with_padding(None).with_truncation(Some(truncation))?;
    Ok(tokenizer)
}

fn run(session: &mut Session, ids: &[u32], output: &str, size: usize) -> ort::Result<Vec<f32>> {
    let mut inputs = Vec::new();
    for input in session.inputs() {
        let values: Vec<i64> = match input.name() {
            "attention_mask" => vec![1; ids.len()],
            "token_type_ids" => vec![0; ids.len()],
            _ => ids.iter().copied().map(i64::from).collect(),
        };
        inputs.push((input.name().to_owned(), Tensor::from_array(([1, ids.len()], values))?));
    }
    Ok(runtime::output(&session.run(inputs)?, output, size)?.to_vec())
}
