//! What Segue's two databases share: how a SQLite file is opened, checked, copied and replaced while
//! other processes use it. Knows nothing of their tables.
//!
//! Never open a live database as an ordinary file. Closing it would drop every lock that this
//! process holds on it through SQLite.

mod error;
mod file;
pub mod locks;
mod pages;
mod replacement;

pub use error::{Error, Result};
pub use file::{DatabaseFile, InUse, Opening, latest_version, options, version_of};
pub use replacement::Replacement;
