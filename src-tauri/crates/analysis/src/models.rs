//! The models folder: where it is, and what belongs in it.

use std::{
    env,
    path::{Path, PathBuf},
};

use segue_domain::{EncoderId, Encoders};

use crate::{
    encoder::{CLAP, EncoderManifest, MUSICNN, WHISPER},
    manifest::{Manifest, Package, Runtime},
};

/// Where an installer keeps the models, from the executable's folder: Windows, macOS, Debian.
const BUNDLES: [&str; 3] = ["models", "../Resources/models", "../lib/Segue/models"];

/// The folders that hold, or will hold, the runtime and the encoders. Nothing is loaded.
#[derive(Debug, Clone)]
pub struct Models {
    /// The installer's, which is searched first and never written.
    bundle: Option<PathBuf>,
    folder: PathBuf,
}

/// One folder of the models folder, made whole or not at all.
#[derive(Debug, Clone)]
pub struct Part {
    /// With the version, so that two releases of Segue can share a models folder.
    pub name: String,
    pub package: &'static Package,
    /// The command that fetches it.
    pub remedy: &'static str,
}

#[derive(Debug, Clone, thiserror::Error)]
pub enum ModelError {
    #[error("{part} is not in {}; run `{remedy}`", folder.display())]
    Missing { part: String, folder: PathBuf, remedy: &'static str },
    #[error("{part} does not work ({cause}); run `segue setup` to repair it")]
    Broken { part: String, cause: String },
    #[error("the encoder {encoder} cannot be used: {cause}")]
    Unusable { encoder: String, cause: String },
    #[error("Segue has no {0} for {os} on {arch}", os = env::consts::OS, arch = env::consts::ARCH)]
    UnsupportedSystem(&'static str),
}

impl Models {
    /// `SEGUE_MODELS_DIR` if it is set, else the installed bundle's and then the user's cache.
    pub fn locate() -> Self {
        if let Some(folder) = env::var_os("SEGUE_MODELS_DIR").filter(|folder| !folder.is_empty()) {
            return Self::at(folder);
        }
        let cache = dirs::cache_dir().unwrap_or_default().join("segue").join("models");
        Self { bundle: bundle(), ..Self::at(cache) }
    }

    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        // A relative path to a shared library would be looked up beside the executable.
        Self { bundle: None, folder: std::path::absolute(&folder).unwrap_or(folder) }
    }

    /// Where set-up writes.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Where a file that Segue derives is kept: the installer's copy, if it brought one.
    pub fn derived(&self, name: &str) -> PathBuf {
        let brought = self.bundle.as_ref().map(|bundle| bundle.join(name));
        brought.filter(|file| file.is_file()).unwrap_or_else(|| self.folder.join(name))
    }

    pub fn encoders(&self) -> Encoders {
        let tags = MUSICNN.sound.tags.iter();
        let tag_names = tags
            .flat_map(|tags| tags.names.iter().map(|name| format!("{}:{name}", tags.prefix)))
            .collect();
        Encoders { acoustic: MUSICNN.id(), tag_names, text: Manifest::builtin().text.id() }
    }

    /// Whether every file that Segue needs is there. Their contents are not read.
    pub fn is_ready(&self) -> bool {
        Part::required().is_ok_and(|parts| parts.iter().all(|part| self.find(part).is_ok()))
    }

    pub fn has_cuda(&self) -> bool {
        Part::cuda().is_ok_and(|cuda| self.find(&cuda).is_ok())
    }

    /// The part's folder, if all its files are in it.
    pub fn find(&self, part: &Part) -> Result<PathBuf, ModelError> {
        let mut folders = self.bundle.iter().chain([&self.folder]).map(|at| at.join(&part.name));
        let files = &part.package.files;
        folders.find(|folder| files.iter().all(|file| folder.join(file).is_file())).ok_or_else(
            || {
                let (folder, remedy) = (self.folder.clone(), part.remedy);
                ModelError::Missing { part: part.name.clone(), folder, remedy }
            },
        )
    }
}

fn bundle() -> Option<PathBuf> {
    let executable = env::current_exe().ok()?;
    let beside = executable.parent()?;
    BUNDLES.iter().map(|bundle| beside.join(bundle)).find(|bundle| bundle.is_dir())
}

impl Part {
    pub fn required() -> Result<Vec<Self>, ModelError> {
        Ok(vec![Self::runtime()?, Self::musicnn(), Self::text(), Self::whisper()])
    }

    pub fn clap() -> Self {
        Self::of_encoder(&CLAP, "segue setup --clap")
    }

    pub fn cuda() -> Result<Self, ModelError> {
        let cuda =
            Manifest::builtin().cuda().ok_or(ModelError::UnsupportedSystem("CUDA runtime"))?;
        Ok(Self::of_runtime(cuda, "segue setup --cuda"))
    }

    /// How much there is to download.
    pub fn bytes(&self) -> u64 {
        self.package.sources.iter().map(|source| source.bytes).sum()
    }

    pub(crate) fn runtime() -> Result<Self, ModelError> {
        let runtime = Manifest::builtin().runtime();
        let runtime = runtime.ok_or(ModelError::UnsupportedSystem("ONNX Runtime"))?;
        Ok(Self::of_runtime(runtime, "segue setup"))
    }

    pub(crate) fn musicnn() -> Self {
        Self::of_encoder(&MUSICNN, "segue setup")
    }

    pub(crate) fn whisper() -> Self {
        Self::of_encoder(&WHISPER, "segue setup")
    }

    pub(crate) fn text() -> Self {
        let text = &Manifest::builtin().text;
        Self { name: text.folder.clone(), package: &text.package, remedy: "segue setup" }
    }

    pub(crate) fn broken(&self, cause: impl ToString) -> ModelError {
        ModelError::Broken { part: self.name.clone(), cause: cause.to_string() }
    }

    fn of_encoder(manifest: &'static EncoderManifest, remedy: &'static str) -> Self {
        let package = manifest.package.as_ref().expect("a built-in encoder has a package");
        Self { name: versioned(manifest.id()), package, remedy }
    }

    fn of_runtime(runtime: &'static Runtime, remedy: &'static str) -> Self {
        Self { name: runtime.name.clone(), package: &runtime.package, remedy }
    }
}

fn versioned(EncoderId { name, version }: EncoderId) -> String {
    format!("{name}-{version}")
}
