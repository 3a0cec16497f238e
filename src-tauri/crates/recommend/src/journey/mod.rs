//! Chooses and orders a journey's tracks as a whole.
//!
//! A [`Pool`] holds what each stage may play. [`allot`] shares out the time, [`story_curve`] plans
//! the energy, [`arrange`] searches for the sequence, and [`mix`] gives it crossfades.

mod anneal;
mod cost;
mod draft;
#[cfg(test)]
pub(crate) mod fixtures;
mod mix;
mod pool;
mod shape;
#[cfg(test)]
mod tests;
mod time;
mod transition;

pub use anneal::{arrange, best_substitute, rearrange};
pub use mix::{keeps_time, mix};
pub use pool::{Piece, Pool};
pub use shape::{Segment, Slope, route_curve, segments, story_curve};
pub use time::{Allotment, allot};
pub use transition::Transition;

use segue_domain::{Curve, MAX_STAGES};

/// What the sequence should follow.
#[derive(Debug, Clone)]
pub struct Course {
    /// At most [`MAX_STAGES`].
    pub stages: Vec<StageTime>,
    pub curve: Curve,
    /// How many tracks at the start keep their places: a route's first stop, or what has played.
    pub fixed_start: usize,
    /// The last track keeps its place.
    pub fixed_end: bool,
}

impl Course {
    pub fn length_s(&self) -> f64 {
        self.stages.iter().map(|stage| stage.seconds).sum()
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct StageTime {
    pub seconds: f64,
    /// The listener stated it, so it is held as closely as the whole length.
    pub timed: bool,
}

/// One place in a sequence. Stages never go backwards along it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Slot {
    /// An index into the pool.
    pub piece: usize,
    pub stage: usize,
    /// It may move within its stage, but never leave it.
    pub pinned: bool,
}
