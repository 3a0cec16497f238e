//! The acoustic encoder: mel patches to tags and a vector.

use ort::{session::Session, value::TensorRef};
use segue_domain::Embedding;

use crate::{ModelError, Models, Part, manifest::Acoustic, runtime, sound::Frames, vector};

/// Eight patches come within a cosine of about 0.99 of the whole track's vector.
const PATCHES: usize = 8;

pub(crate) struct AcousticEncoder {
    manifest: &'static Acoustic,
    session: Session,
}

impl AcousticEncoder {
    pub(crate) fn load(models: &Models) -> Result<Self, ModelError> {
        let manifest = &models.manifest().acoustic;
        Ok(Self { manifest, session: runtime::open(models, Part::Encoder(&manifest.encoder))? })
    }

    /// `windows` hold mel power, and none is empty.
    pub(crate) fn embed(&mut self, windows: &[Frames]) -> Result<Embedding, ModelError> {
        let manifest = self.manifest;
        let patches = patches(windows, manifest);
        self.mean_outputs(&patches).map_err(|error| Part::Encoder(&manifest.encoder).broken(error))
    }

    fn mean_outputs(&mut self, patches: &[Vec<f32>]) -> ort::Result<Embedding> {
        let Acoustic { encoder, front_end, embeddings, tags } = self.manifest;
        let mut vector_sums: Vec<_> = embeddings.iter().map(|e| vec![0.0; e.size]).collect();
        let mut tag_sums: Vec<_> = tags.iter().map(|t| vec![0.0; t.names.len()]).collect();
        // One patch at a time stays in the processor's cache, and is quicker than a batch.
        for patch in patches {
            let shape = [1, front_end.patch_frames, front_end.bands];
            let input = TensorRef::from_array_view((shape, patch.as_slice()))?;
            let outputs = self.session.run(ort::inputs![encoder.input.as_str() => input])?;
            let names = embeddings.iter().map(|e| &e.output).chain(tags.iter().map(|t| &t.output));
            for (name, sums) in names.zip(vector_sums.iter_mut().chain(&mut tag_sums)) {
                let values = runtime::output(&outputs, name, sums.len())?;
                vector::add(sums, values);
            }
        }
        vector_sums.iter_mut().for_each(|part| vector::normalise(part));
        let mut vector = vector_sums.concat();
        vector::normalise(&mut vector);
        let tags = tag_sums.iter().flatten().map(|sum| sum / patches.len() as f32).collect();
        Ok(Embedding { vector, tags })
    }
}

/// Evenly spread patches, compressed as the model was trained. A sound too short for one repeats.
fn patches(windows: &[Frames], manifest: &Acoustic) -> Vec<Vec<f32>> {
    let front_end = manifest.front_end;
    let frames = front_end.patch_frames;
    let mut patches = Vec::new();
    for window in windows {
        let count = window.len().div_ceil(frames).min(PATCHES.div_ceil(windows.len()));
        for nth in 0..count {
            let centre = window.len() * (2 * nth + 1) / (2 * count);
            let first = centre.saturating_sub(frames / 2).min(window.len().saturating_sub(frames));
            let power = window.values()[first * front_end.bands..].iter().cycle();
            let compressed = power.map(|power| front_end.compress(*power));
            patches.push(compressed.take(frames * front_end.bands).collect());
        }
    }
    patches
}
