//! What a listener did and said about music. Taste is derived from these alone.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{Facet, Timestamp, TrackId};

/// One entry of a profile's append-only log.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
pub struct Signal {
    pub track: TrackId,
    pub kind: SignalKind,
    pub at: Timestamp,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum SignalKind {
    Like,
    Save,
    Dislike,
    /// Left within its first 30 seconds.
    Skip,
    /// "Not right now": rests the track, and leaves taste alone.
    Later,
    /// Withdraws an earlier like, dislike or rest.
    Clear,
    /// Played to its end.
    Play,
    /// Played to its end again, straight after.
    Repeat,
    /// Offered in an answer.
    Shown,
}

/// What a listener makes of one recording now, once their log has been folded.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
pub struct Opinion {
    /// The track that stands for the recording.
    pub track: TrackId,
    pub liked_at: Option<Timestamp>,
    pub disliked_at: Option<Timestamp>,
    /// Set for as long as the recording is in the default collection.
    pub saved_at: Option<Timestamp>,
    /// When "not right now" ends, unless it was withdrawn.
    pub rests_until: Option<Timestamp>,
}

/// A taste that the listener stated, wherever they stated it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
pub struct Preference {
    pub subject: Subject,
    /// An artist's name, a concept's id, or the words of a note.
    pub value: String,
    pub stance: Stance,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(tag = "kind", content = "facet", rename_all = "snake_case")]
pub enum Subject {
    Artist,
    Concept(Facet),
    /// Free text, read as a request would be.
    Note,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Stance {
    Want,
    Avoid,
}
