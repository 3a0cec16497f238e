//! Turns samples into descriptors and text into vectors. Never opens a database or the network.

mod descriptors;
mod ear;
mod encoder;
mod fingerprint;
mod joint;
mod manifest;
mod models;
mod resting;
mod runtime;
mod sound;
mod sung;
mod text;
mod trial;
mod vector;

pub use ear::{Ear, Heard, Measures};
pub use encoder::{Encoder, EncoderRole, ExecutionProvider, Processor, Ran};
pub use fingerprint::Fingerprint;
pub use joint::JointText;
pub use manifest::{Origin, Package, Recipe, Source};
pub use models::{ModelError, Models, Part};
pub use runtime::forbid_telemetry;
pub use sung::{LanguageDetector, SungLanguage};
pub use text::TextEncoder;
