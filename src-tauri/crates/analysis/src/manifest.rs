//! What Segue fetches: the text encoder, the runtimes, and the packages of built-in encoders.

use std::{collections::BTreeMap, env::consts, sync::LazyLock};

use segue_domain::{EncoderId, resource};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) text: Text,
    runtimes: BTreeMap<String, Runtime>,
    #[serde(default)]
    cuda: BTreeMap<String, Runtime>,
}

impl Manifest {
    pub(crate) fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Manifest> = LazyLock::new(|| {
            toml::from_str(resource!("models/manifest.toml")).expect("the manifest is valid")
        });
        &BUILTIN
    }

    /// `None` on a system that Microsoft does not build for.
    pub(crate) fn runtime(&self) -> Option<&Runtime> {
        self.runtimes.get(&system())
    }

    pub(crate) fn cuda(&self) -> Option<&Runtime> {
        self.cuda.get(&system())
    }
}

fn system() -> String {
    format!("{}-{}", consts::OS, consts::ARCH)
}

/// Token ids to a vector.
#[derive(Debug, Deserialize)]
pub(crate) struct Text {
    name: String,
    version: u32,
    pub(crate) folder: String,
    pub(crate) input: String,
    pub(crate) embedding: VectorOutput,
    /// Its size is that of one token's state.
    pub(crate) states: VectorOutput,
    pub(crate) tokens: Tokens,
    pub(crate) package: Package,
}

impl Text {
    pub(crate) fn id(&self) -> EncoderId {
        EncoderId { name: self.name.clone(), version: self.version }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct VectorOutput {
    pub(crate) output: String,
    pub(crate) size: usize,
}

/// The special ids, and how many ids the model reads.
#[derive(Debug, Clone, Copy, Deserialize)]
pub(crate) struct Tokens {
    pub(crate) first: i64,
    pub(crate) last: i64,
    pub(crate) unknown: i64,
    pub(crate) most: usize,
}

/// Its package's first file is ONNX Runtime itself.
#[derive(Debug, Deserialize)]
pub(crate) struct Runtime {
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) package: Package,
}

/// Published files, and how to make the files that Segue loads from them.
#[derive(Debug, Deserialize)]
pub struct Package {
    pub sources: Vec<Source>,
    pub recipe: Recipe,
    pub files: Vec<String>,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Recipe {
    /// The sources are the files.
    Copy,
    /// The files are in the sources, which are wheels.
    Unpack,
    /// By this recipe of resources/models/convert.
    Convert(String),
}

/// A file as its authors publish it.
#[derive(Debug, Deserialize)]
pub struct Source {
    pub file: String,
    /// The name that it is kept under, where another source has its own.
    saved_as: Option<String>,
    pub bytes: u64,
    pub sha256: String,
    pub origin: Origin,
}

impl Source {
    /// Without the folders that it has at its origin.
    pub fn name(&self) -> &str {
        self.saved_as.as_deref().or(self.file.rsplit('/').next()).unwrap_or_default()
    }
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// A Python wheel.
    Wheel { requirement: String, platform: String },
    /// A Hugging Face repository.
    Hub { repository: String, revision: String },
}
