//! Turns samples into descriptors and text into vectors. Never opens a database or the network.

mod acoustic;
mod descriptors;
mod ear;
mod fingerprint;
pub mod manifest;
mod models;
mod runtime;
mod sound;
mod text;
mod vector;

pub use ear::{Ear, HearError, Heard};
pub use fingerprint::Fingerprint;
pub use models::{ModelError, Models, Part};
pub use runtime::forbid_telemetry;
pub use text::TextEncoder;
