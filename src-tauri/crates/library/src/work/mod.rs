//! Work that the processes on a data folder share, and what it yields.

mod analysis;
mod artist_facts;
mod claims;
mod extra;
mod fetched_lyrics;
mod heard_languages;
mod jobs;
mod lyric_labels;
mod recordings;
mod staging;

pub use analysis::Analysed;
pub use artist_facts::ArtistToLookUp;
pub use claims::Claims;
pub use extra::ExtraEncoder;
pub(crate) use heard_languages::HEARD_LABELS;
pub use jobs::{Elected, JobLease};
pub use recordings::Print;
pub use staging::{Provenance, Staged, StagedDetails, StagedSound};
