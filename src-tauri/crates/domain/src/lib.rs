//! The words that every crate shares: ids, units, tracks, plans and text folding. Does no I/O.

mod command;
mod concept;
mod discovery;
mod facts;
pub mod fold;
mod ids;
mod job;
mod journey;
mod key;
mod phrasebook;
mod plan;
mod queue;
mod recall;
mod signal;
mod sound;
mod track;
mod turn;
mod units;

pub use command::*;
pub use concept::*;
pub use discovery::*;
pub use facts::*;
pub use ids::*;
pub use job::*;
pub use journey::*;
pub use key::*;
pub use phrasebook::*;
pub use plan::*;
pub use queue::*;
pub use recall::*;
pub use signal::*;
pub use sound::*;
pub use track::*;
pub use turn::*;
pub use units::*;
