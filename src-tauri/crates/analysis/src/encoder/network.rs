//! Runs an encoder's sound graph for several threads, on the GPU for as long as that works.

use std::sync::{Mutex, MutexGuard, PoisonError};

use ort::{session::Session, value::TensorRef};
use segue_domain::Embedding;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{Axis, Encoder, EncoderManifest};
use crate::{ModelError, Models, runtime, vector};

/// Each thread has its own copy of a smaller graph. They share one of a larger.
const LARGEST_COPIED: u64 = 16 << 20;

/// Where the listener wants analysis to run.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Processor {
    /// CUDA, once its runtime is installed.
    #[default]
    Auto,
    Cpu,
    Cuda,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum ExecutionProvider {
    Cpu,
    Cuda,
}

/// Where a graph really runs.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct Ran {
    pub provider: ExecutionProvider,
    /// Why not on the GPU, if it should have.
    pub gpu_problem: Option<String>,
}

impl Ran {
    pub fn notice(&self) -> Option<String> {
        Some(format!(
            "analysis runs on the CPU, since the GPU cannot be used: {}",
            self.gpu_problem.as_ref()?
        ))
    }
}

pub(crate) struct Network {
    models: Models,
    encoder: Encoder,
    gpu: Mutex<Option<Session>>,
    /// Each is opened when it is first used.
    cpu: Vec<Mutex<Option<Session>>>,
    threads_each: usize,
    ran: Mutex<Ran>,
}

impl Network {
    pub(crate) fn open(
        models: &Models,
        encoder: &Encoder,
        device: Processor,
        threads: usize,
    ) -> Result<Self, ModelError> {
        models.start_runtime()?;
        let files = std::fs::read_dir(&encoder.folder).map_err(|error| encoder.broken(error))?;
        let bytes: u64 =
            files.flatten().flat_map(|file| file.path().metadata()).map(|m| m.len()).sum();
        let copies = if bytes > LARGEST_COPIED { 1 } else { threads };
        let wants_gpu =
            device == Processor::Cuda || (device == Processor::Auto && models.has_cuda());
        let graph = encoder.folder.join(&encoder.manifest.sound.graph);
        let (gpu, gpu_problem) = match wants_gpu.then(|| runtime::on_gpu(models, &graph)) {
            Some(Ok(session)) => (Some(session), None),
            Some(Err(problem)) => (None, Some(problem)),
            None => (None, None),
        };
        let provider = if gpu.is_some() { ExecutionProvider::Cuda } else { ExecutionProvider::Cpu };
        let network = Self {
            models: models.clone(),
            encoder: encoder.clone(),
            gpu: Mutex::new(gpu),
            cpu: (0..copies).map(|_| Mutex::default()).collect(),
            threads_each: threads / copies,
            ran: Mutex::new(Ran { provider, gpu_problem }),
        };
        // So that a graph that cannot be opened says so now.
        network.run(&[])?;
        Ok(network)
    }

    pub(crate) fn ran(&self) -> Ran {
        lock(&self.ran).clone()
    }

    /// One embedding for each track, from its patches laid end to end.
    pub(crate) fn embed(&self, tracks: &[&[f32]]) -> Result<Vec<Embedding>, ModelError> {
        let manifest = &*self.encoder.manifest;
        let mut rows = self.run(&tracks.concat())?.into_iter();
        let patches = |track: &[f32]| track.len() / patch_size(manifest);
        Ok(tracks.iter().map(|track| pool(manifest, rows.by_ref().take(patches(track)))).collect())
    }

    /// A row for each patch: its embeddings, then its tags.
    fn run(&self, patches: &[f32]) -> Result<Vec<Vec<f32>>, ModelError> {
        let manifest = &*self.encoder.manifest;
        if let Some(rows) = self.run_on_gpu(patches) {
            return Ok(rows);
        }
        let free = self.cpu.iter().find_map(|copy| copy.try_lock().ok());
        let mut copy = free.unwrap_or_else(|| lock(&self.cpu[0]));
        let session = match &mut *copy {
            Some(session) => session,
            empty => {
                let graph = self.encoder.folder.join(&manifest.sound.graph);
                let session = runtime::on_cpu(&self.models, &graph, self.threads_each)?;
                empty.insert(session.map_err(|error| self.encoder.broken(error))?)
            }
        };
        // One patch at a time stays in the processor's cache, and is quicker than a batch.
        let mut rows = Vec::new();
        for patch in patches.chunks(patch_size(manifest)) {
            rows.extend(infer(session, manifest, patch).map_err(|e| self.encoder.broken(e))?);
        }
        Ok(rows)
    }

    /// `None` with no GPU, and from its first failure on, such as running out of memory.
    fn run_on_gpu(&self, patches: &[f32]) -> Option<Vec<Vec<f32>>> {
        let mut gpu = lock(&self.gpu);
        let rows = infer(gpu.as_mut()?, &self.encoder.manifest, patches);
        rows.map_err(|error| {
            *gpu = None;
            let gpu_problem = Some(runtime::gpu_problem(&error));
            *lock(&self.ran) = Ran { provider: ExecutionProvider::Cpu, gpu_problem };
        })
        .ok()
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn patch_size(manifest: &EncoderManifest) -> usize {
    manifest.sound.frames * manifest.front_end.bands
}

fn infer(
    session: &mut Session,
    manifest: &EncoderManifest,
    patches: &[f32],
) -> ort::Result<Vec<Vec<f32>>> {
    let sound = &manifest.sound;
    let mut rows = vec![Vec::new(); patches.len() / patch_size(manifest)];
    if rows.is_empty() {
        return Ok(rows);
    }
    let length = |axis: &Axis| match axis {
        Axis::Batch => rows.len(),
        Axis::Channel => 1,
        Axis::Frames => sound.frames,
        Axis::Bands => manifest.front_end.bands,
    };
    let shape: Vec<usize> = sound.axes.iter().map(length).collect();
    let input = TensorRef::from_array_view((shape, patches))?;
    let outputs = session.run(ort::inputs![sound.input.as_str() => input])?;
    let embeddings = sound.embeddings.iter().map(|each| (&each.output, each.size));
    let tags = sound.tags.iter().map(|each| (&each.output, each.names.len()));
    for (name, size) in embeddings.chain(tags) {
        let values = runtime::output(&outputs, name, size * rows.len())?;
        rows.iter_mut().zip(values.chunks(size.max(1))).for_each(|(row, own)| row.extend(own));
    }
    Ok(rows)
}

fn pool(manifest: &EncoderManifest, rows: impl Iterator<Item = Vec<f32>>) -> Embedding {
    let size = manifest.vector_size();
    let (mut sums, mut count) = (Vec::new(), 0.0);
    for mut row in rows {
        // In a joint space only directions mean anything.
        if manifest.text.is_some() {
            vector::normalise(&mut row[..size]);
        }
        sums.resize(row.len(), 0.0);
        vector::add(&mut sums, &row);
        count += 1.0;
    }
    let tags = sums.split_off(size).iter().map(|sum| sum / count).collect();
    let mut rest = sums.as_mut_slice();
    for embedding in &manifest.sound.embeddings {
        let (part, after) = rest.split_at_mut(embedding.size);
        vector::normalise(part);
        rest = after;
    }
    vector::normalise(&mut sums);
    Embedding { vector: sums, tags }
}
