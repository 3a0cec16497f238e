//! Work that the processes on a data folder share, and what it yields.

mod analysis;
mod claims;
mod jobs;
mod lyric_labels;
mod recordings;

pub use analysis::Analysed;
pub use claims::Claims;
pub use jobs::{Elected, JobLease};
pub use recordings::Print;
