//! Reads a message into acts, and applies them to a conversation to give a `Plan`. Does no I/O. Its
//! words and its trained tagger are in `resources/`, and compiled in.

mod amounts;
pub mod chips;
mod conversation;
pub mod facts;
#[cfg(test)]
mod fixtures;
mod grammar;
mod inference;
mod knowledge;
mod message;
mod names;
mod patterns;
mod request;
mod situations;
mod story;
mod sung;
mod tagger;
mod text;
mod time;
mod title;
mod vocabulary;

pub use conversation::{Conversation, Decision, apply, refinements};
pub use knowledge::is_known_artist;
pub use message::place_in;
pub use names::Names;
pub use request::{Planner, Reading, label, sound_of};
pub use situations::{Impression, Situations};
pub use story::{Chapter, Story};
pub use tagger::{Leaning, SpanKind, WordFeatures, word_features};
pub use title::title;
pub use vocabulary::Vocabulary;
