//! Commands: what a listener tells the player to do, as opposed to what they ask to hear.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{SignalKind, TrackId};

/// One thing for the player to do. Scripts read this as JSON: add to it, and never rename.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Command {
    Pause,
    Resume,
    Next,
    /// Goes to the track before this one. To start this one again, seek to 0.
    Previous,
    /// Moves to `seconds` from the start of the track, or if `relative` by that many either way.
    Seek {
        seconds: f64,
        #[serde(default)]
        relative: bool,
    },
    Volume {
        change: VolumeChange,
    },
    Repeat {
        mode: Repeat,
    },
    Shuffle {
        on: bool,
    },
    /// Sets or cancels the sleep timer, which fades out and pauses.
    Sleep {
        when: SleepTime,
    },
    /// Gives a verdict on `tracks`, or on what is playing if there are none.
    Rate {
        rating: Rating,
        #[serde(default)]
        tracks: Vec<TrackId>,
    },
    /// Saves the list in sight, or else the queue, as a new collection.
    Save {
        #[serde(default)]
        name: Option<String>,
    },
}

/// How the volume is to change.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum VolumeChange {
    /// To a level from 0 to 1.
    To(f32),
    Up,
    Down,
    Mute,
    /// Back to the level from before it was muted.
    Unmute,
}

/// When the sleep timer is to stop the music.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum SleepTime {
    Minutes(f32),
    EndOfTrack,
    Cancel,
}

/// What the player plays again.
#[derive(Debug, Default, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Repeat {
    #[default]
    Off,
    All,
    One,
}

/// The signals that a listener can give in so many words.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Rating {
    Like,
    /// Also adds the track to the default collection.
    Save,
    Dislike,
    Skip,
    Later,
    /// Withdraws a like, a dislike or a rest, and leaves the track in the default collection.
    Neutral,
    /// As `neutral`, and takes the track out of the default collection.
    Clear,
}

impl From<Rating> for SignalKind {
    fn from(rating: Rating) -> Self {
        match rating {
            Rating::Like => Self::Like,
            Rating::Save => Self::Save,
            Rating::Dislike => Self::Dislike,
            Rating::Skip => Self::Skip,
            Rating::Later => Self::Later,
            Rating::Neutral | Rating::Clear => Self::Clear,
        }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_command_is_its_kind_and_its_fields() {
        for (command, written) in [
            (Command::Next, json!({"kind": "next"})),
            (
                Command::Seek { seconds: -30.0, relative: true },
                json!({"kind": "seek", "seconds": -30.0, "relative": true}),
            ),
            (
                Command::Volume { change: VolumeChange::To(0.5) },
                json!({"kind": "volume", "change": {"to": 0.5}}),
            ),
            (
                Command::Sleep { when: SleepTime::EndOfTrack },
                json!({"kind": "sleep", "when": "end_of_track"}),
            ),
            (
                Command::Rate { rating: Rating::Like, tracks: vec![TrackId(7)] },
                json!({"kind": "rate", "rating": "like", "tracks": [7]}),
            ),
        ] {
            assert_eq!(json!(command), written);
            assert_eq!(serde_json::from_value::<Command>(written).unwrap(), command);
        }
    }
}
