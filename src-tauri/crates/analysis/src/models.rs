//! The models folder: where it is, and what belongs in it.

use std::{
    env,
    path::{Path, PathBuf},
};

use segue_domain::Encoders;

use crate::manifest::{Encoder, Manifest, Runtime, Source};

/// Where an installer keeps the models, from the executable's folder: Windows, macOS, Debian.
const BUNDLES: [&str; 3] = ["models", "../Resources/models", "../lib/Segue/models"];

/// A folder that holds, or will hold, the runtime and the encoders. Nothing is loaded.
#[derive(Debug, Clone)]
pub struct Models {
    folder: PathBuf,
}

/// One folder of the models folder, made whole or not at all.
#[derive(Debug, Clone, Copy)]
pub enum Part {
    Runtime(&'static Runtime),
    Encoder(&'static Encoder),
}

#[derive(Debug, thiserror::Error)]
pub enum ModelError {
    #[error("{part} is not in {}; run `segue setup`", folder.display())]
    Missing { part: String, folder: PathBuf },
    #[error("{part} does not work ({cause}); run `segue setup` to repair it")]
    Broken { part: String, cause: String },
    #[error("ONNX Runtime is not built for {} on {}", env::consts::OS, env::consts::ARCH)]
    UnsupportedSystem,
}

impl Models {
    /// `SEGUE_MODELS_DIR` if it is set, else the installed bundle's, else the user's cache.
    pub fn locate() -> Self {
        if let Some(folder) = env::var_os("SEGUE_MODELS_DIR").filter(|folder| !folder.is_empty()) {
            return Self::at(folder);
        }
        Self::bundled().unwrap_or_else(|| {
            Self::at(dirs::cache_dir().unwrap_or_default().join("segue").join("models"))
        })
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        // A relative path to a shared library would be looked up beside the executable.
        Self { folder: std::path::absolute(&folder).unwrap_or(folder) }
    }

    fn bundled() -> Option<Self> {
        let executable = env::current_exe().ok()?;
        let beside = executable.parent()?;
        BUNDLES.iter().map(|bundle| Self::at(beside.join(bundle))).find(Self::is_ready)
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn manifest(&self) -> &'static Manifest {
        Manifest::builtin()
    }

    pub fn encoders(&self) -> Encoders {
        let Manifest { acoustic, text, .. } = self.manifest();
        let tag_names = acoustic
            .tags
            .iter()
            .flat_map(|tags| tags.names.iter().map(|name| format!("{}:{name}", tags.prefix)))
            .collect();
        Encoders { acoustic: acoustic.encoder.id(), tag_names, text: text.encoder.id() }
    }

    /// The runtime, then each encoder.
    pub fn parts(&self) -> Result<[Part; 3], ModelError> {
        let manifest = self.manifest();
        Ok([
            Part::Runtime(manifest.runtime().ok_or(ModelError::UnsupportedSystem)?),
            Part::Encoder(&manifest.acoustic.encoder),
            Part::Encoder(&manifest.text.encoder),
        ])
    }

    /// Whether every file is there. Their contents are not read.
    pub fn is_ready(&self) -> bool {
        self.parts().is_ok_and(|parts| parts.iter().all(|part| self.find(*part).is_ok()))
    }

    pub fn folder_of(&self, part: Part) -> PathBuf {
        self.folder.join(part.name())
    }

    /// The part's folder, if all its files are in it.
    pub fn find(&self, part: Part) -> Result<PathBuf, ModelError> {
        let folder = self.folder_of(part);
        if part.files().iter().all(|file| folder.join(file).is_file()) {
            Ok(folder)
        } else {
            Err(ModelError::Missing { part: part.name(), folder: self.folder.clone() })
        }
    }
}

impl Part {
    /// With the version, so that two releases of Segue can share a models folder.
    pub fn name(self) -> String {
        match self {
            Self::Runtime(runtime) => format!("onnxruntime-{}", runtime.version),
            Self::Encoder(encoder) => format!("{}-{}", encoder.name, encoder.version),
        }
    }

    pub fn files(self) -> &'static [String] {
        match self {
            Self::Runtime(runtime) => std::slice::from_ref(&runtime.library),
            Self::Encoder(encoder) => &encoder.files,
        }
    }

    pub fn sources(self) -> &'static [Source] {
        match self {
            Self::Runtime(runtime) => std::slice::from_ref(&runtime.source),
            Self::Encoder(encoder) => &encoder.sources,
        }
    }

    pub(crate) fn broken(self, cause: impl ToString) -> ModelError {
        ModelError::Broken { part: self.name(), cause: cause.to_string() }
    }
}
