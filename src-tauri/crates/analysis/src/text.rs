//! Text to a vector of its meaning, in any of some fifty languages.

mod pieces;
mod tokenizer;

use std::sync::{Mutex, PoisonError};

use ort::{session::Session, value::TensorRef};

use crate::{ModelError, Models, Part, manifest::Text, runtime, vector};
use tokenizer::Tokenizer;

pub struct TextEncoder {
    manifest: &'static Text,
    tokenizer: Tokenizer,
    session: Mutex<Session>,
}

impl TextEncoder {
    pub fn load(models: &Models) -> Result<Self, ModelError> {
        let manifest = &models.manifest().text;
        let part = Part::Encoder(&manifest.encoder);
        let tokenizer = Tokenizer::load(&models.find(part)?, manifest.tokens)
            .map_err(|error| part.broken(error))?;
        Ok(Self { manifest, tokenizer, session: Mutex::new(runtime::open(models, part)?) })
    }

    /// A vector of unit length. Only about the first hundred words are read.
    pub fn embed(&self, text: &str) -> Result<Vec<f32>, ModelError> {
        let mut vector = self
            .run(&self.tokenizer.ids(text))
            .map_err(|error| Part::Encoder(&self.manifest.encoder).broken(error))?;
        vector::normalise(&mut vector);
        Ok(vector)
    }

    fn run(&self, ids: &[i64]) -> ort::Result<Vec<f32>> {
        let Text { encoder, embedding, .. } = self.manifest;
        let input = TensorRef::from_array_view(([1, ids.len()], ids))?;
        let mut session = self.session.lock().unwrap_or_else(PoisonError::into_inner);
        let outputs = session.run(ort::inputs![encoder.input.as_str() => input])?;
        Ok(runtime::output(&outputs, &embedding.output, embedding.size)?.to_vec())
    }
}
