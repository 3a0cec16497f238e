//! Turns a plan and its candidates into a ranked list, a journey or the next pick. Does no I/O, and never reads the clock.

mod dj;
pub mod journey;

pub use dj::Dj;
