//! The record, in SQLite: the catalogue, what the listener did, and the work that remains.
//! Never reads audio, and never ranks. Several processes may have one data folder open.

mod browse;
mod catalogue;
mod error;
mod listener;
mod store;
#[cfg(test)]
mod tests;
mod work;

pub use browse::*;
pub use catalogue::*;
pub use error::{Error, Result};
pub use listener::*;
pub use store::{Header, Library};
pub use work::*;
