//! Turns a plan and its candidates into a ranked list, a journey or the next pick. Does no I/O, and
//! never reads the clock.

mod bearing;
mod dj;
mod hearing;
mod hubs;
pub mod journey;
mod log;
mod probes;
mod ranking;
mod sounds;
mod taste;
#[cfg(test)]
mod tests;
mod trust;
mod tuning;
mod wanted;

pub use bearing::Bearing;
pub use dj::Dj;
pub use hearing::Hearing;
pub use log::Log;
pub use probes::Probes;
pub use ranking::{Ground, Lane, Pick, Ranker};
pub use taste::Taste;
pub use trust::Trust;
pub use tuning::Tuning;
pub use wanted::{LIKENESS, Reach, Wanted, overrules};
