//! The text side of a joint encoder: English words to the vector of the sound that they describe.

use std::sync::{Arc, LazyLock, OnceLock};

use ort::{session::Session, value::Tensor};
use segue_domain::resource;
use serde::Deserialize;
use tokenizers::{Tokenizer, TruncationParams};

use crate::{Encoder, ModelError, Models, resting::Resting, runtime, vector};

static PROMPTS: LazyLock<Prompts> = LazyLock::new(|| {
    toml::from_str(resource!("models/prompts.toml")).expect("prompts.toml is valid")
});

#[derive(Deserialize)]
struct Prompts {
    sentences: Vec<String>,
    usual: Vec<String>,
}

/// Loads its model when it is used, and unloads it after ten idle minutes. Clones share it.
#[derive(Clone)]
pub struct JointText {
    models: Models,
    encoder: Encoder,
    loaded: Resting<(Tokenizer, Session)>,
    /// The mean vector of many descriptions of music.
    usual: Arc<OnceLock<Vec<f32>>>,
}

impl JointText {
    pub fn new(models: &Models, encoder: &Encoder) -> Self {
        Self {
            models: models.clone(),
            encoder: encoder.clone(),
            loaded: Resting::default(),
            usual: Arc::default(),
        }
    }

    pub fn encoder(&self) -> &Encoder {
        &self.encoder
    }

    /// The direction, of unit length, in which music of this description differs from other music.
    pub fn describe(&self, description: &str) -> Result<Vec<f32>, ModelError> {
        let usual = match self.usual.get() {
            Some(usual) => usual,
            None => {
                let mean = self.mean_of(&PROMPTS.usual)?;
                self.usual.get_or_init(|| mean)
            }
        };
        let mut direction = self.mean_of(&[description.into()])?;
        direction.iter_mut().zip(usual).for_each(|(value, usual)| *value -= usual);
        vector::normalise(&mut direction);
        Ok(direction)
    }

    /// The mean vector of every sentence for every description.
    fn mean_of(&self, descriptions: &[String]) -> Result<Vec<f32>, ModelError> {
        let mut total = vec![0.0; self.encoder.manifest.vector_size()];
        for description in descriptions {
            for sentence in &PROMPTS.sentences {
                vector::add(&mut total, &self.embed(&sentence.replace("{}", description))?);
            }
        }
        let count = (descriptions.len() * PROMPTS.sentences.len()) as f32;
        Ok(total.into_iter().map(|sum| sum / count).collect())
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
