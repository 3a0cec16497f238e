//! The description of each encoder and of the runtime: files, sources, front end and tensors.

use std::{collections::BTreeMap, env::consts, sync::LazyLock};

use segue_domain::EncoderId;
use serde::Deserialize;

/// One encoder for each role, and a runtime for each system.
#[derive(Debug, Deserialize)]
pub struct Manifest {
    pub acoustic: Acoustic,
    pub text: Text,
    runtimes: BTreeMap<String, Runtime>,
}

impl Manifest {
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Manifest> = LazyLock::new(|| {
            toml::from_str(include_str!("../../../../resources/models/manifest.toml"))
                .expect("the built-in manifest is valid")
        });
        &BUILTIN
    }

    /// `None` on a system that Microsoft does not build for.
    pub fn runtime(&self) -> Option<&Runtime> {
        self.runtimes.get(&format!("{}-{}", consts::OS, consts::ARCH))
    }
}

/// What encoders of every role have.
#[derive(Debug, Deserialize)]
pub struct Encoder {
    pub name: String,
    pub version: u32,
    /// The converter's name for turning `sources` into `files`.
    pub recipe: String,
    pub sources: Vec<Source>,
    pub files: Vec<String>,
    /// The graph's input tensor.
    pub input: String,
}

impl Encoder {
    pub fn id(&self) -> EncoderId {
        EncoderId { name: self.name.clone(), version: self.version }
    }
}

/// Mel patches to tags and a vector.
#[derive(Debug, Deserialize)]
pub struct Acoustic {
    #[serde(flatten)]
    pub encoder: Encoder,
    pub front_end: FrontEnd,
    /// Joined with equal weight into one vector.
    pub embeddings: Vec<VectorOutput>,
    pub tags: Vec<TagOutput>,
}

/// A power spectrogram under a Hann window, in Slaney's mel bands and norm.
#[derive(Debug, Clone, Copy, Deserialize)]
pub struct FrontEnd {
    pub rate: u32,
    pub fft: usize,
    pub hop: usize,
    pub bands: usize,
    /// The model reads `log10(1 + compression * power)`.
    pub compression: f32,
    pub patch_frames: usize,
}

#[derive(Debug, Deserialize)]
pub struct VectorOutput {
    pub output: String,
    pub size: usize,
}

#[derive(Debug, Deserialize)]
pub struct TagOutput {
    pub output: String,
    pub prefix: String,
    pub names: Vec<String>,
}

/// Token ids to a vector.
#[derive(Debug, Deserialize)]
pub struct Text {
    #[serde(flatten)]
    pub encoder: Encoder,
    pub embedding: VectorOutput,
    pub tokens: Tokens,
}

/// The special ids, and how many ids the model reads.
#[derive(Debug, Clone, Copy, Deserialize)]
pub struct Tokens {
    pub first: i64,
    pub last: i64,
    pub unknown: i64,
    pub most: usize,
}

#[derive(Debug, Deserialize)]
pub struct Runtime {
    pub version: String,
    /// The shared library's file name, in the wheel and in the models folder.
    pub library: String,
    pub source: Source,
}

/// A file as its authors publish it.
#[derive(Debug, Deserialize)]
pub struct Source {
    pub file: String,
    pub bytes: u64,
    pub sha256: String,
    pub origin: Origin,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// A Python wheel.
    Wheel { requirement: String, platform: String },
    /// A Hugging Face repository.
    Hub { repository: String, revision: String },
}
