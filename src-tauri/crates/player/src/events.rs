//! What the player says of itself.

use serde::{Deserialize, Serialize};
use specta::Type;

use crate::{Entry, Repeat, SleepTimer};

#[derive(Debug, Clone, PartialEq)]
pub enum PlayerEvent<T> {
    /// Sent on every change, and each second while the position moves.
    Status(Status<T>),
    QueueChanged,
    Started(Entry<T>),
    /// Follows every `Started`. `heard_s` leaves out what was sought past.
    Ended {
        entry: Entry<T>,
        ending: Ending,
        heard_s: f64,
        position_s: f64,
    },
    /// The entry was passed over, and stays in the queue.
    Unplayable {
        entry: Entry<T>,
        reason: String,
    },
    /// Two entries or fewer are still to come, and nothing repeats.
    RunningLow,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Finished,
    /// The listener left it for something else.
    Skipped,
    /// The listener went back, cleared the queue or quit, which says nothing of the track.
    Stopped,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum PlayState {
    /// The queue is empty, or has played to its end.
    Stopped,
    Paused,
    Playing,
    /// The device was lost while playing; the music goes on when it returns.
    Reconnecting,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Status<T> {
    pub state: PlayState,
    pub current: Option<Entry<T>>,
    pub position_s: f64,
    /// Known once the entry has been opened.
    pub duration_s: Option<f64>,
    pub volume: f32,
    pub shuffle: bool,
    pub repeat: Repeat,
    pub sleep: Option<SleepTimer>,
    /// Why there is no sound, until a device opens again.
    pub output_problem: Option<String>,
    /// How often the device has been left without samples.
    pub dropouts: u32,
}
