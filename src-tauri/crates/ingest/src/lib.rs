//! The work that fills the library: scan, analyse, index. Never talks to the listener.

mod analyse;
mod covers;
mod disk;
pub mod exchange;
mod index;
mod labelling;
mod mirror;
pub mod permissions;
mod scan;
mod staging;
mod watch;

pub use analyse::{Analysis, AnalysisError, AnalysisReport, LAST_RAN};
pub use covers::cover;
pub use index::{Follower, Index};
pub use labelling::{LabellingError, infer_labels};
pub use mirror::{Backlog, Mirror, MirrorError};
pub use scan::{Scan, ScanError, ScanReport, Skipped, check_roots, is_litter};
pub use staging::{Staging, StagingError};
pub use watch::FolderWatch;
