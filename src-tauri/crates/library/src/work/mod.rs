//! Work that the processes on a data folder share, and what it yields.

mod analysis;
mod claims;
mod extra;
mod fetched_lyrics;
mod jobs;
mod lyric_labels;
mod recordings;
mod staging;

pub use analysis::Analysed;
pub use claims::Claims;
pub use extra::ExtraEncoder;
pub use jobs::{Elected, JobLease};
pub use recordings::Print;
pub use staging::{Provenance, Staged, StagedDetails, StagedSound};
