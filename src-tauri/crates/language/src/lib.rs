//! Turns a request, the library's names and the request's vector into a `Plan`. Does no I/O, and
//! holds no words of its own: they are all in `resources/`.

pub mod chips;
pub mod facts;
#[cfg(test)]
mod fixtures;
mod names;
mod patterns;
mod request;
mod situations;
mod story;
mod sung;
mod text;
mod time;
mod title;
mod vocabulary;

pub use names::Names;
pub use request::{Context, Planner, label, locale_of, names_music, place_in, refinements};
pub use situations::{Impression, Situations};
pub use story::{Chapter, Story};
pub use title::title;
pub use vocabulary::Vocabulary;
