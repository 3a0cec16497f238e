//! What the record tells the graph: each track's facts, and the numbered changes to them.

use std::path::PathBuf;

use crate::{
    AlbumId, ArtistId, Descriptors, Embedding, Label, Preference, ProfileId, RecordingId,
    Timestamp, TrackId,
};

/// All that recall and ranking may know of a track, with the listener's edits applied.
#[derive(Debug, Clone, PartialEq)]
pub struct TrackFacts {
    pub id: TrackId,
    pub recording: RecordingId,
    pub title: String,
    pub artists: Vec<Named<ArtistId>>,
    /// What was looked up about the first of them.
    pub artist_facts: Option<ArtistFacts>,
    pub album: Option<Named<AlbumId>>,
    pub disc_no: Option<u16>,
    pub track_no: Option<u16>,
    pub composer: Option<String>,
    pub work: Option<String>,
    /// The folder that holds the file.
    pub folder: PathBuf,
    pub year: Option<u16>,
    pub duration_s: Option<f64>,
    pub added_at: Timestamp,
    pub labels: Vec<Label>,
    /// The opening of the lyrics, without times: enough to tell their language.
    pub lyrics_excerpt: Option<String>,
    pub descriptors: Option<Descriptors>,
    pub embedding: Option<Embedding>,
    /// From the extra encoder, if one is on.
    pub extra: Option<Vec<f32>>,
    /// The lyrics' meaning, from the text encoder.
    pub lyrics_vector: Option<Vec<f32>>,
    pub available: bool,
    /// Kept out of recommendations by its folder or genre. It still plays when asked for by name.
    pub excluded: bool,
}

/// What MusicBrainz says of an artist. Stored as JSON: give every new field a default.
#[derive(Debug, Default, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct ArtistFacts {
    pub aliases: Vec<String>,
    /// As its editors name them, those with the most votes first.
    pub genres: Vec<String>,
    /// An ISO 3166 code.
    pub country: Option<String>,
    /// The years in which they made music.
    pub first_year: Option<u16>,
    pub last_year: Option<u16>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Named<Id> {
    pub id: Id,
    pub name: String,
}

#[derive(Debug, Clone, PartialEq)]
pub struct ListenerFacts {
    pub id: ProfileId,
    pub name: String,
    pub standings: Vec<Standing>,
    pub preferences: Vec<Preference>,
}

/// What one listener's log says of one track.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Standing {
    pub track: TrackId,
    pub liked: bool,
    pub disliked: bool,
    pub saved: bool,
    pub plays: u32,
    pub skips: u32,
}

/// What lets another installation recognise a recording.
#[derive(Debug, Clone, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Soundprint {
    /// The hash of the file's audio bytes, and the track's part of that file.
    pub audio: String,
    pub print: Option<Vec<u8>>,
    pub seconds: f64,
}

/// A place in the change log.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChangeNo(pub i64);

/// Names what to read again, not what it became, so that replaying a change is harmless.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Change {
    /// Added, altered or removed.
    Track(TrackId),
    /// A profile's log or stated preferences.
    Taste(ProfileId),
    Playlists,
    Folders,
    Conversations,
    Journeys,
    Staging,
    Settings,
    /// Too much to list, as after a restore: read everything again.
    Everything,
}
