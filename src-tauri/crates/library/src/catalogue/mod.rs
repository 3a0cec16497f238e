//! What is on disk: roots, files, and the tracks, artists and albums in them.

mod albums;
mod apply;
mod artists;
mod describe;
mod edits;
mod files;
pub(crate) mod lyrics;
mod roots;
mod same_song;
mod tags;
mod tracks;

pub use apply::{FileChange, ScannedFile, ScannedTrack};
pub(crate) use artists::FormerArtist;
pub(crate) use edits::EditChange;
pub use files::{KnownFile, Problem, Stamp};
pub use roots::{FolderEncoding, Root};
pub(crate) use roots::{RemovedRoot, absolute};
pub(crate) use tags::sourced_labels;
pub use tags::{Edit, Labels, Tags};
