//! What the player is given to play.

use std::path::PathBuf;

use crate::{Span, TrackId};

#[derive(Debug, Clone, PartialEq)]
pub struct QueueItem {
    pub source: Source,
    pub span: Span,
    /// Levels the loudness. Whoever sets it keeps the peak under full scale.
    pub gain_db: f32,
    /// Seconds of overlap with the item before, where the queue's maker chose the join. `None`
    /// leaves it to the player's setting.
    pub crossfade_s: Option<f32>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Source {
    Library {
        track: TrackId,
        path: PathBuf,
    },
    /// Waiting for a listen, and not yet in the library.
    Staged {
        path: PathBuf,
    },
    Remote {
        url: String,
    },
}
