//! One turn of a conversation: reads the request, runs the lanes, and words the answer. It
//! decides when to play and to store, and leaves the doing to its caller.

mod agent;
mod explore;
mod habits;
mod host;
mod information;
pub mod journey;
mod reader;
mod scout;
mod select;
mod station;
mod tools;
mod turn;

pub use agent::Agent;
pub use explore::{Bond, Centre, Neighbour, Neighbourhood, Spot};
pub use habits::{Habits, purposes, statement_for};
pub use host::{Host, LlmSettings, explain_failure};
pub use reader::Reader;
pub use scout::{Errand, Scout};
pub use select::{LIVE_TRACKS, MOST_TRACKS, SelectError, Selection, Selector};
pub use station::{Reaction, Station};
pub use tools::ToolUse;
pub use turn::{Background, Outcome, Turn, TurnServices, Words};

static PHRASES: std::sync::LazyLock<segue_domain::Phrasebook> = segue_domain::phrasebook!("answer");
