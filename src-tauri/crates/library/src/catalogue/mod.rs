//! What is on disk: roots, files, and the tracks, artists and albums in them.

mod albums;
mod apply;
mod artists;
mod describe;
mod edits;
mod files;
pub(crate) mod lyrics;
mod roots;
mod tags;
mod tracks;

pub use apply::{FileChange, ScannedFile, ScannedTrack};
pub use files::{KnownFile, Problem, Stamp};
pub(crate) use roots::absolute;
pub use roots::{FolderEncoding, Root};
pub(crate) use tags::sourced_labels;
pub use tags::{Edit, Labels, Tags};
