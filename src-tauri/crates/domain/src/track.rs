//! A track as the listener sees it.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{AlbumId, ArtistId, Bpm, Key, Timestamp, TrackId};

/// One row of the library, for one profile. Scripts read this as JSON: add fields, never rename.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Track {
    pub id: TrackId,
    /// Absolute. The tracks of a cue sheet share one.
    #[serde(serialize_with = "lossy_path")]
    #[specta(type = String)]
    pub path: PathBuf,
    pub title: String,
    pub artists: Vec<String>,
    /// In the order of `artists`.
    pub artist_ids: Vec<ArtistId>,
    /// The artists as the file wrote them, for display: `A feat. B`.
    pub credit: Option<String>,
    pub album: Option<String>,
    pub album_id: Option<AlbumId>,
    pub disc_no: Option<u16>,
    pub track_no: Option<u16>,
    /// The file's own or the listener's, never inferred ones.
    pub genres: Vec<String>,
    pub year: Option<u16>,
    pub duration_s: Option<f64>,
    pub bpm: Option<Bpm>,
    pub key: Option<Key>,
    /// From 0 to 1.
    pub energy: Option<f32>,
    pub liked: bool,
    pub disliked: bool,
    pub plays: u32,
    pub added_at: Timestamp,
    /// Whether it can be played now.
    pub available: bool,
}

/// A track in an answer.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct RankedTrack {
    #[serde(flatten)]
    pub track: Track,
    pub score: f32,
    /// Short, true, and in the language of the request.
    pub reason: String,
    /// What each ranking stage made of it, in stage order.
    pub stages: Vec<StageScore>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct StageScore {
    pub stage: String,
    pub score: f32,
}

#[derive(Debug, Default, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Lyrics {
    pub lines: Vec<LyricLine>,
}

/// A translation follows its original, with the same time.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct LyricLine {
    /// Seconds from the start of the track; `None` in plain lyrics.
    pub at_s: Option<f64>,
    pub text: String,
}

/// Serialises a path whose name may not be Unicode, which serde would otherwise refuse.
pub fn lossy_path<S: serde::Serializer>(
    path: &std::path::Path,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&path.to_string_lossy())
}
