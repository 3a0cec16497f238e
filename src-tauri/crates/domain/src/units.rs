//! Quantities that are easy to confuse as bare numbers.

use serde::{Deserialize, Serialize};
use specta::Type;

/// Beats a minute.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize, Type)]
pub struct Bpm(pub f32);

/// Integrated loudness, as EBU R128 measures it.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd, Serialize, Deserialize, Type)]
pub struct Lufs(pub f32);

/// How loud a track or an album is, and how much room it has before it clips.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
pub struct Loudness {
    pub integrated: Lufs,
    /// The largest sample, where 1 is full scale.
    pub peak: Option<f32>,
}

/// Milliseconds since the Unix epoch.
#[derive(
    Debug, Default, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Type,
)]
pub struct Timestamp(pub i64);

impl Timestamp {
    pub const MS_PER_DAY: i64 = 86_400_000;

    pub fn days_since(self, earlier: Timestamp) -> f32 {
        (self.0 - earlier.0) as f32 / Self::MS_PER_DAY as f32
    }
}

impl From<std::time::SystemTime> for Timestamp {
    fn from(time: std::time::SystemTime) -> Self {
        Self(time.duration_since(std::time::UNIX_EPOCH).map_or(0, |since| since.as_millis() as i64))
    }
}

/// A stretch of a file, in seconds. The default is the whole file.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
pub struct Span {
    pub start_s: f64,
    /// `None` runs to the end of the file.
    pub end_s: Option<f64>,
}

/// An inclusive range that may be open at either end.
#[derive(Debug, Default, Clone, Copy, PartialEq, Serialize, Deserialize, Type)]
pub struct Bounds {
    pub min: Option<f32>,
    pub max: Option<f32>,
}

impl Bounds {
    pub fn between(min: f32, max: f32) -> Self {
        Self { min: Some(min), max: Some(max) }
    }

    pub fn at_least(min: f32) -> Self {
        Self { min: Some(min), max: None }
    }

    pub fn at_most(max: f32) -> Self {
        Self { min: None, max: Some(max) }
    }

    pub fn contains(self, value: f32) -> bool {
        self.min.is_none_or(|min| value >= min) && self.max.is_none_or(|max| value <= max)
    }
}
