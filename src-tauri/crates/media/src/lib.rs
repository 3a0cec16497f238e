//! Turns a file into tags, covers, lyrics, cue sheets, playlists and samples. Never opens a database.

pub mod audio;
mod container;
mod cover;
mod cue;
mod error;
mod fields;
mod file;
mod format;
mod hash;
pub mod history;
pub mod limits;
mod location;
mod lyrics;
pub mod playlist;
#[cfg(test)]
mod properties;
mod source;
mod tags;
mod text;

pub use cover::cover;
pub use cue::{CueFile, CueSheet};
pub use error::Unreadable;
pub use file::{AudioFile, FileTrack, Surroundings, identity, is_audio, is_cut_short, read};
pub use format::{FileKind, Format};
pub use hash::{AudioHash, Identity};
pub use location::{Location, comparable};
pub use lyrics::{parse as parse_lyrics, read_lyrics};
pub use tags::Tags;
pub use text::{Encoding, read_text};
