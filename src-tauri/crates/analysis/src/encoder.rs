//! A sound encoder: a folder of ONNX graphs, and the manifest that says how to feed them.

mod manifest;
mod network;

use std::{
    collections::BTreeMap,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    sync::{Arc, LazyLock},
};

use segue_domain::{EncoderId, resource};

use crate::{ModelError, Models, Part};
pub use manifest::EncoderRole;
pub(crate) use manifest::{Axis, EncoderManifest, FrontEnd, MelScale};
pub(crate) use network::Network;
pub use network::{ExecutionProvider, Processor, Ran};

const MANIFEST_FILE: &str = "encoder.toml";
const LARGEST_MANIFEST: u64 = 1 << 20;

pub(crate) static MUSICNN: LazyLock<Arc<EncoderManifest>> =
    LazyLock::new(|| builtin(resource!("models/encoders/musicnn.toml")));
pub(crate) static CLAP: LazyLock<Arc<EncoderManifest>> =
    LazyLock::new(|| builtin(resource!("models/encoders/clap.toml")));
pub(crate) static WHISPER: LazyLock<Arc<EncoderManifest>> =
    LazyLock::new(|| builtin(resource!("models/encoders/whisper.toml")));

fn builtin(text: &str) -> Arc<EncoderManifest> {
    Arc::new(EncoderManifest::parse(text).expect("the built-in manifests are valid"))
}

/// Nothing is loaded yet.
#[derive(Debug, Clone)]
pub struct Encoder {
    pub(crate) manifest: Arc<EncoderManifest>,
    pub(crate) folder: PathBuf,
    is_builtin: bool,
}

impl Models {
    /// The encoder that every library is heard with, and that names its tags.
    pub fn musicnn(&self) -> Result<Encoder, ModelError> {
        let folder = self.find(&Part::musicnn())?;
        Ok(Encoder { manifest: MUSICNN.clone(), folder, is_builtin: true })
    }

    pub fn whisper(&self) -> Result<Encoder, ModelError> {
        let folder = self.find(&Part::whisper())?;
        Ok(Encoder { manifest: WHISPER.clone(), folder, is_builtin: true })
    }

    pub fn clap(&self) -> Result<Encoder, ModelError> {
        let folder = self.find(&Part::clap())?;
        Ok(Encoder { manifest: CLAP.clone(), folder, is_builtin: true })
    }
}

impl Encoder {
    /// A listener's own, described by the folder's `encoder.toml`.
    pub fn in_folder(folder: &Path) -> Result<Self, ModelError> {
        let path = folder.join(MANIFEST_FILE);
        let unusable = |cause| ModelError::Unusable { encoder: path.display().to_string(), cause };
        let mut text = String::new();
        File::open(&path)
            .and_then(|file| file.take(LARGEST_MANIFEST + 1).read_to_string(&mut text))
            .map_err(|error| unusable(error.to_string()))?;
        if text.len() as u64 > LARGEST_MANIFEST {
            return Err(unusable("a manifest can be at most 1 MB".into()));
        }
        let manifest = EncoderManifest::parse(&text).map_err(unusable)?;
        if let Some(file) = manifest.files().find(|file| !manifest.checksums.contains_key(*file)) {
            return Err(unusable(format!("[checksums] has no SHA-256 for \"{file}\"")));
        }
        Ok(Self { manifest: Arc::new(manifest), folder: folder.to_owned(), is_builtin: false })
    }

    /// Where it would run, as far as opening it can tell.
    pub fn probe(&self, models: &Models, processor: Processor) -> Result<Ran, ModelError> {
        Ok(Network::open(models, self, processor, 1)?.ran())
    }

    /// A listener's encoder is known by its weights too, so that new ones never meet old vectors.
    pub fn id(&self) -> EncoderId {
        let EncoderManifest { checksums, sound, .. } = &*self.manifest;
        let mut id = self.manifest.id();
        if let Some(checksum) = checksums.get(&sound.graph) {
            id.name = format!("{}@{checksum:.8}", id.name).to_lowercase();
        }
        id
    }

    pub fn name(&self) -> &str {
        &self.manifest.name
    }

    pub fn role(&self) -> EncoderRole {
        self.manifest.role
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// SHA-256 by file. Empty for a built-in encoder, whose downloads set-up has checked.
    pub fn checksums(&self) -> &BTreeMap<String, String> {
        &self.manifest.checksums
    }

    pub(crate) fn broken(&self, cause: impl ToString) -> ModelError {
        let (name, cause) = (self.name().to_owned(), cause.to_string());
        match self.is_builtin {
            true => ModelError::Broken { part: name, cause },
            false => ModelError::Unusable { encoder: name, cause },
        }
    }
}
