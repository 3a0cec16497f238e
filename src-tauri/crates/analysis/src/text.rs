//! Text to a vector of its meaning, in any of some fifty languages.

mod pieces;
mod tokenizer;

use std::ops::Range;

use ort::{session::Session, value::TensorRef};
use segue_domain::PieceState;

use crate::{
    ModelError, Models, Part,
    manifest::{Manifest, Text},
    resting::Resting,
    runtime, vector,
};
use tokenizer::Tokenizer;

/// Loads its model when it is used, and unloads it after ten idle minutes. Clones share it.
#[derive(Clone)]
pub struct TextEncoder {
    models: Models,
    loaded: Resting<(Tokenizer, Session)>,
}

impl TextEncoder {
    pub fn new(models: &Models) -> Self {
        Self { models: models.clone(), loaded: Resting::default() }
    }

    /// As [`Self::new`], and loads the model now.
    pub fn load(models: &Models) -> Result<Self, ModelError> {
        let encoder = Self::new(models);
        encoder.embed("")?;
        Ok(encoder)
    }

    /// A vector of unit length. Only about the first hundred words are read.
    pub fn embed(&self, text: &str) -> Result<Vec<f32>, ModelError> {
        let mut vector = self.loaded.with(
            || open(&self.models),
            |(tokenizer, session)| {
                run(session, &tokenizer.ids(text)).map_err(|error| Part::text().broken(error))
            },
        )?;
        vector::normalise(&mut vector);
        Ok(vector)
    }

    /// What the encoder makes of each piece of the text, in order. All of a long text is read.
    pub fn states(&self, text: &str) -> Result<Vec<PieceState>, ModelError> {
        self.loaded.with(
            || open(&self.models),
            |(tokenizer, session)| {
                run_for_states(session, &tokenizer.placed_ids(text))
                    .map_err(|error| Part::text().broken(error))
            },
        )
    }
}

fn open(models: &Models) -> Result<(Tokenizer, Session), ModelError> {
    let part = Part::text();
    let folder = models.find(&part)?;
    let tokenizer = Tokenizer::load(&folder, Manifest::builtin().text.tokens);
    let session = runtime::on_cpu(models, &folder.join(&part.package.files[0]), 1)?;
    Ok((tokenizer.map_err(|e| part.broken(e))?, session.map_err(|e| part.broken(e))?))
}

fn run(session: &mut Session, ids: &[i64]) -> ort::Result<Vec<f32>> {
    let Text { input, embedding, .. } = &Manifest::builtin().text;
    let ids = TensorRef::from_array_view(([1, ids.len()], ids))?;
    let outputs = session.run(ort::inputs![input.as_str() => ids])?;
    Ok(runtime::output(&outputs, &embedding.output, embedding.size)?.to_vec())
}

/// Reads the pieces in as many windows as the model needs.
fn run_for_states(
    session: &mut Session,
    pieces: &[(i64, Range<usize>)],
) -> ort::Result<Vec<PieceState>> {
    let Text { input, states, tokens, .. } = &Manifest::builtin().text;
    let mut read = Vec::with_capacity(pieces.len());
    for window in pieces.chunks(tokens.most - 2) {
        let mut ids = vec![tokens.first];
        ids.extend(window.iter().map(|(id, _)| id));
        ids.push(tokens.last);
        let tensor = TensorRef::from_array_view(([1, ids.len()], &ids[..]))?;
        let outputs = session.run(ort::inputs![input.as_str() => tensor])?;
        let values = runtime::output(&outputs, &states.output, ids.len() * states.size)?;
        for ((_, place), state) in window.iter().zip(values.chunks(states.size).skip(1)) {
            read.push(PieceState { place: place.clone(), state: state.to_vec() });
        }
    }
    Ok(read)
}
