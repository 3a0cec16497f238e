//! The sleep timer: when it ends the music, and how it fades on the way.

use segue_domain::Timestamp;
use serde::{Deserialize, Serialize};
use specta::Type;

/// How long the music takes to fade out before a set time.
const FADE_S: f64 = 20.0;
/// The same at the end of a track, which is usually fading already.
const TRACK_FADE_S: f64 = 5.0;

/// When the player is to pause by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(tag = "until", rename_all = "snake_case")]
pub enum SleepTimer {
    /// By the clock, so it runs on while the music is paused.
    Time { at: Timestamp },
    /// The end of whichever track next plays to its end.
    EndOfTrack,
}

impl SleepTimer {
    pub(crate) fn has_run_out(self, now: Timestamp) -> bool {
        matches!(self, Self::Time { at } if at <= now)
    }

    /// The share of the volume that is left at `now`, with `track_left_s` of the track to play.
    pub(crate) fn fade(self, now: Timestamp, track_left_s: Option<f64>) -> f32 {
        let share = match self {
            Self::Time { at } => (at.0 - now.0) as f64 / 1000.0 / FADE_S,
            Self::EndOfTrack => track_left_s.map_or(1.0, |left_s| left_s / TRACK_FADE_S),
        };
        share.clamp(0.0, 1.0) as f32
    }
}
